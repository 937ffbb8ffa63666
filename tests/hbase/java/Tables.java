import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;

/** Runs tab-separated commands from standard input. Each acts on the table that was created last. */
public class Tables {
  private final Connection connection;
  private final Admin admin;
  private TableDescriptorBuilder definition;
  private TableName name;
  private Table table;
  private final List<Put> batch = new ArrayList<>();

  private Tables(Connection connection) throws Exception {
    this.connection = connection;
    this.admin = connection.getAdmin();
  }

  public static void main(String[] arguments) throws Exception {
    try (Connection connection = ConnectionFactory.createConnection()) {
      Tables tables = new Tables(connection);
      BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line; (line = in.readLine()) != null; ) tables.run(line.split("\t", -1));
    }
  }

  private void run(String[] word) throws Exception {
    switch (word[0]) {
      case "table" -> { // NAME [ATTRIBUTE VALUE]...
        name = TableName.valueOf(word[1]);
        definition = TableDescriptorBuilder.newBuilder(name);
        for (int i = 2; i < word.length; i += 2) definition.setValue(word[i], word[i + 1]);
      }
      case "family" -> definition.setColumnFamily(family(word)); // NAME [ATTRIBUTE VALUE]...
      case "create" -> { // [SPLIT]...
        if (word.length == 1) admin.createTable(definition.build());
        else admin.createTable(definition.build(), rest(word).toArray(byte[][]::new));
        table = connection.getTable(name);
      }
      case "write" -> write(word); // ROW FAMILY QUALIFIER TIMESTAMP KIND VALUE CELL_TTL
      case "put" -> batch.add(put(word)); // ROW FAMILY TIMESTAMP [QUALIFIER VALUE]...
      case "send" -> { // The puts so far, as one request, then a pause of MILLISECONDS.
        table.put(batch);
        batch.clear();
        Thread.sleep(Long.parseLong(word[1]));
      }
      case "buffer" -> { // The puts so far, through a BufferedMutator.
        try (BufferedMutator mutator = connection.getBufferedMutator(name)) {
          for (Put put : batch) mutator.mutate(put);
        }
        batch.clear();
      }
      case "alter" -> admin.modifyColumnFamily(name, family(word)); // As "family".
      case "size" -> System.out.println(compactedSize(word[1])); // FAMILY
      case "regions" -> System.out.println(admin.getRegions(name).size());
      case "wal" -> System.out.println(walSize());
      case "flush" -> admin.flush(name, rest(word)); // FAMILY...
      case "major" -> { // FAMILY...
        for (byte[] family : rest(word)) admin.majorCompact(name, family);
        while (admin.getCompactionState(name) != CompactionState.NONE) Thread.sleep(20);
      }
      case "get" -> get(word); // ROW FAMILY FROM TO
      default -> throw new IllegalArgumentException(word[0]);
    }
  }

  private static List<byte[]> rest(String[] word) {
    return Arrays.stream(word).skip(1).map(Bytes::toBytesBinary).collect(Collectors.toList());
  }

  private static ColumnFamilyDescriptor family(String[] word) {
    ColumnFamilyDescriptorBuilder family = ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(word[1]));
    for (int i = 2; i < word.length; i += 2) family.setValue(word[i], word[i + 1]);
    return family.build();
  }

  private static Put put(String[] word) {
    Put put = new Put(Bytes.toBytes(word[1]), Long.parseLong(word[3]));
    for (int i = 4; i < word.length; i += 2) {
      put.addColumn(Bytes.toBytes(word[2]), Bytes.toBytes(word[i]), Bytes.toBytes(word[i + 1]));
    }
    return put;
  }

  /** The files at a path below HBase's root folder, without the local file system's checksums. */
  private List<File> files(String glob) throws Exception {
    org.apache.hadoop.fs.Path root = CommonFSUtils.getRootDir(connection.getConfiguration());
    FileSystem system = root.getFileSystem(connection.getConfiguration());
    return Arrays.stream(system.globStatus(root.suffix("/" + glob)))
        .map(status -> new File(status.getPath().toUri()))
        .filter(file -> file.isFile() && !file.getName().endsWith(".crc"))
        .collect(Collectors.toList());
  }

  /** Waits until the inputs of a major compaction are gone. */
  private long compactedSize(String family) throws Exception {
    List<File> files;
    while ((files = files("data/default/" + name + "/*/" + family + "/*")).size() > admin.getRegions(name).size()) {
      Thread.sleep(20);
    }
    return files.stream().mapToLong(File::length).sum();
  }

  /** Of all the region server's WALs so far. */
  private long walSize() throws Exception {
    for (ServerName server : admin.getRegionServers()) admin.rollWALWriter(server);
    Thread.sleep(500); // The roll and the move of old WALs go on behind the request.
    return files("{WALs/*,oldWALs}/*[0-9]").stream().mapToLong(File::length).sum();
  }

  private void write(String[] word) throws Exception {
    byte[] row = Bytes.toBytes(word[1]);
    byte[] family = Bytes.toBytes(word[2]);
    byte[] qualifier = Bytes.toBytes(word[3]);
    long time = Long.parseLong(word[4]);
    switch (word[5]) {
      case "Dv" -> table.delete(new Delete(row).addColumn(family, qualifier, time));
      case "Dc" -> table.delete(new Delete(row).addColumns(family, qualifier, time));
      case "Df" -> table.delete(new Delete(row).addFamily(family, time));
      case "Dfv" -> table.delete(new Delete(row).addFamilyVersion(family, time));
      default -> {
        Put put = new Put(row).addColumn(family, qualifier, time, Bytes.toBytes(word[6]));
        table.put(word[7].equals("0") ? put : put.setTTL(Long.parseLong(word[7])));
      }
    }
  }

  /** Prints the qualifier, timestamp and value of each visible cell. */
  private void get(String[] word) throws Exception {
    Get get = new Get(Bytes.toBytes(word[1])).addFamily(Bytes.toBytes(word[2])).readAllVersions();
    get.setTimeRange(Long.parseLong(word[3]), Long.parseLong(word[4]));
    List<String> cells = new ArrayList<>();
    for (Cell cell : table.get(get).rawCells()) {
      cells.add(Bytes.toString(CellUtil.cloneQualifier(cell)) + "," + cell.getTimestamp() + ","
          + Bytes.toString(CellUtil.cloneValue(cell)));
    }
    System.out.println(String.join(" ", cells));
  }
}
