import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Writes HFiles with HBase's own writer. Reads lines "cell ROW QUALIFIER TIMESTAMP TYPE VALUE SEQUENCE",
 * "clear", and "write CODEC ENCODING BLOOM BLOCKSIZE", which prints the file's length and middle row.
 */
public class WriteHFiles {
  public static void main(String[] arguments) throws Exception {
    Configuration configuration = HBaseConfiguration.create();
    configuration.set("hbase.io.compress.zstd.codec", "org.apache.hadoop.hbase.io.compress.zstd.ZstdCodec");
    Compression.Algorithm.ZSTD.reload(configuration);
    configuration.set("RowPrefixBloomFilter.prefix_length", "5");
    FileSystem files = FileSystem.getLocal(configuration).getRaw();
    Path path = new Path(arguments[0], "hfile");
    List<KeyValue> cells = new ArrayList<>();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      String[] word = line.split("\t", -1);
      if (word[0].equals("clear")) {
        cells.clear();
      } else if (word[0].equals("cell")) {
        KeyValue cell = new KeyValue(Bytes.toBytesBinary(word[1]), Bytes.toBytes("cf"), Bytes.toBytes(word[2]),
            Long.parseLong(word[3]), KeyValue.Type.codeToType(Byte.parseByte(word[4])), Bytes.toBytes(word[5]));
        cell.setSequenceId(Long.parseLong(word[6]));
        cells.add(cell);
      } else {
        StoreFileWriter writer = new StoreFileWriter.Builder(configuration, CacheConfig.DISABLED, files)
            .withFilePath(path)
            .withBloomType(BloomType.valueOf(word[3]))
            .withFileContext(new HFileContextBuilder()
                .withCompression(Compression.Algorithm.valueOf(word[1]))
                .withDataBlockEncoding(DataBlockEncoding.valueOf(word[2]))
                .withBlockSize(Integer.parseInt(word[4]))
                .build())
            .build();
        for (KeyValue cell : cells) writer.append(cell);
        writer.appendMetadata(1, true);
        writer.close();
        try (HFile.Reader reader = HFile.createReader(files, path, configuration)) {
          String middle = cells.isEmpty() ? "" : Bytes.toStringBinary(CellUtil.cloneRow(reader.midKey().get()));
          System.out.println(reader.length() + "\t" + middle);
        }
        files.delete(path, false);
      }
    }
  }
}
