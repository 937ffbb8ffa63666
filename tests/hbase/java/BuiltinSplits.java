import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.RegionSplitter;

/** For each algorithm and run of region counts up to 1,000, prints a hash of all RegionSplitter's keys. */
public class BuiltinSplits {
  public static void main(String[] arguments) throws Exception {
    for (String name : Arrays.asList("HexStringSplit", "DecimalStringSplit", "UniformSplit")) {
      RegionSplitter.SplitAlgorithm algorithm = RegionSplitter.newSplitAlgoInstance(new Configuration(), name);
      for (int first = 2; first <= 1000; first += 111) {
        long hash = 0;
        for (int regions = first; regions < first + 111; regions++) {
          for (byte[] key : algorithm.split(regions)) {
            for (byte b : Bytes.add(key, new byte[] {'\n'})) hash = hash * 257 + (b & 0xFF);
          }
        }
        System.out.println(name + "\t" + first + "\t" + (first + 110) + "\t" + Long.toUnsignedString(hash));
      }
    }
  }
}
