import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;

/** Prints the row, column, value and timestamp of each cell that a scan of TABLE returns. */
public class ScanCells {
  public static void main(String[] arguments) throws Exception {
    try (Connection connection = ConnectionFactory.createConnection()) {
      for (Result row : connection.getTable(TableName.valueOf(arguments[0])).getScanner(new Scan())) {
        for (Cell cell : row.rawCells()) {
          System.out.printf("%s\t%s:%s\t%s\t%d%n", Bytes.toStringBinary(row.getRow()),
              Bytes.toString(CellUtil.cloneFamily(cell)), Bytes.toString(CellUtil.cloneQualifier(cell)),
              Bytes.toStringBinary(CellUtil.cloneValue(cell)), cell.getTimestamp());
        }
      }
    }
  }
}
