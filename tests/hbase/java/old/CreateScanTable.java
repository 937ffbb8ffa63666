import org.apache.hadoop.hbase.HColumnDescriptor;
import org.apache.hadoop.hbase.HTableDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.util.Bytes;

/** On HBase 1.x, creates TABLE with the family d, split at SPLIT... */
public class CreateScanTable {
  public static void main(String[] arguments) throws Exception {
    byte[][] splits = new byte[arguments.length - 1][];
    for (int i = 1; i < arguments.length; i++) splits[i - 1] = Bytes.toBytes(arguments[i]);
    HTableDescriptor table = new HTableDescriptor(TableName.valueOf(arguments[0]));
    ConnectionFactory.createConnection().getAdmin().createTable(table.addFamily(new HColumnDescriptor("d")), splits);
    System.exit(0);
  }
}
