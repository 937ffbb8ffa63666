import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.MD5Hash;

/** Loads the benchmark's CSV into the table `events`, flushes and compacts it, and prints the seconds. */
public class LoadEvents {
  public static void main(String[] arguments) throws Exception {
    TableName name = TableName.valueOf("events");
    byte[] family = Bytes.toBytes("d");
    try (Connection connection = ConnectionFactory.createConnection();
        BufferedReader in = Files.newBufferedReader(Path.of(arguments[0]))) {
      Admin admin = connection.getAdmin();
      long start = System.nanoTime();
      byte[][] columns = Bytes.toByteArrays(in.readLine().split(","));
      try (BufferedMutator mutator =
          connection.getBufferedMutator(new BufferedMutatorParams(name).writeBufferSize(32 << 20))) {
        for (String line; (line = in.readLine()) != null; ) {
          String[] value = line.split(",");
          long time = Long.parseLong(value[4]);
          String prefix = MD5Hash.getMD5AsHex(Bytes.toBytes(value[0])).substring(0, 4);
          Put put = new Put(Bytes.toBytes(prefix + "_" + value[0] + "_" + (9999999999999L - time)), time);
          for (int i = 1; i <= 3; i++) put.addColumn(family, columns[i], Bytes.toBytes(value[i]));
          mutator.mutate(put.setDurability(Durability.SKIP_WAL));
        }
      }
      admin.flush(name);
      admin.majorCompact(name);
      while (admin.getCompactionState(name) != CompactionState.NONE) Thread.sleep(20);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
