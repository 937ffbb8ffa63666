import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Empties a test server that was kept from an earlier run. */
public class DropAll {
  public static void main(String[] arguments) throws Exception {
    try (Connection connection = ConnectionFactory.createConnection();
        Admin admin = connection.getAdmin()) {
      for (TableName table : admin.listTableNames()) {
        if (admin.isTableEnabled(table)) admin.disableTable(table);
        admin.deleteTable(table);
      }
      for (String namespace : admin.listNamespaces()) {
        if (!NamespaceDescriptor.RESERVED_NAMESPACES.contains(namespace)) admin.deleteNamespace(namespace);
      }
    }
  }
}
