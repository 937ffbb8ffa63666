import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.VersionInfo;

/**
 * Calls generated classes. A line of input is CLASS METHOD ARGUMENT..., with tabs between, keys in hex and times in
 * microseconds; a line of output is the result. Gets and scans are run on the table TABLE, in the column named after
 * the class, and give the values found, with ";" after each read. It is Java 8, and runs with any client.
 */
public class Clients {
  private static final byte[] FAMILY = Bytes.toBytes("d");
  private static Table table;

  public static void main(String[] arguments) throws Exception {
    if (arguments.length > 0) table = connect().getTable(TableName.valueOf(arguments[0]));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    StringBuilder out = new StringBuilder();
    for (String line; (line = in.readLine()) != null; ) out.append(call(line.split("\t", -1))).append('\n');
    System.out.print(out);
    System.exit(0);
  }

  private static Connection connect() throws Exception {
    Configuration settings = HBaseConfiguration.create();
    // A client of 3.x would not ask ZooKeeper, and would look for the master on its usual port.
    if (VersionInfo.getVersion().startsWith("3.")) {
      settings.set("hbase.client.registry.impl", "org.apache.hadoop.hbase.client.ZKConnectionRegistry");
    }
    return ConnectionFactory.createConnection(settings);
  }

  private static String call(String[] word) throws Exception {
    if (word[1].startsWith("-")) return byHand(word);
    Method method = Arrays.stream(Class.forName(word[0]).getMethods())
        .filter(candidate -> candidate.getName().equals(word[1])).findFirst().get();
    Object[] values = new Object[word.length - 2];
    Arrays.setAll(values, i -> read(method.getParameterTypes()[i], word[i + 2]));
    try {
      return write(method.invoke(null, values), Bytes.toBytes(word[0]));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof IllegalArgumentException) return "refused";
      throw e;
    }
  }

  /** In place of a method: -put ROW, -get ROW, or -scan START STOP REVERSED as the Thrift gateway builds it. */
  private static String byHand(String[] word) throws Exception {
    byte[] column = Bytes.toBytes(word[0]);
    byte[] row = Bytes.fromHex(word[2]);
    if (word[1].equals("-put")) table.put(new Put(row).addColumn(FAMILY, column, Bytes.toBytes(word[2])));
    if (!word[1].equals("-scan")) return write(new Get(row), column);
    Scan scan = new Scan().withStartRow(row).withStopRow(Bytes.fromHex(word[3]));
    return write(scan.setReversed(Boolean.parseBoolean(word[4])), column);
  }

  private static Object read(Class<?> type, String text) {
    if (type == long.class) return Long.parseLong(text);
    if (type == Instant.class) return Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS);
    return type == byte[].class ? Bytes.fromHex(text) : text;
  }

  private static String write(Object value, byte[] column) throws Exception {
    List<String> words = new ArrayList<>();
    if (value instanceof byte[]) return Bytes.toHex((byte[]) value);
    if (value instanceof Instant) {
      return "" + (((Instant) value).getEpochSecond() * 1_000_000 + ((Instant) value).getNano() / 1000);
    }
    if (value instanceof Get) {
      Result row = table.get(((Get) value).addColumn(FAMILY, column));
      return row.isEmpty() ? ";" : Bytes.toString(row.value()) + ";";
    }
    if (value instanceof Scan) {
      try (ResultScanner rows = table.getScanner(((Scan) value).addColumn(FAMILY, column))) {
        for (Result row : rows) words.add(Bytes.toString(row.value()));
      }
      return String.join(" ", words) + ";";
    }
    if (value instanceof List) {
      for (Object read : (List<?>) value) words.add(write(read, column));
      return String.join("", words);
    }
    if (!value.getClass().getSimpleName().equals("KeyFields")) return value.toString();
    for (Field field : value.getClass().getFields()) words.add(write(field.get(value), column));
    return String.join("\t", words);
  }
}
