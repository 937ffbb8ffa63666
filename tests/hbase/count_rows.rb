# Runs inside the HBase shell. Puts each key of keys.txt into the table `rows`, and counts each region's rows.
client = org.apache.hadoop.hbase.client
bytes = org.apache.hadoop.hbase.util.Bytes
connection = client.ConnectionFactory.createConnection
name = org.apache.hadoop.hbase.TableName.valueOf('rows')
table = connection.getTable(name)
cell = 'd'.to_java_bytes
table.put(File.binread('keys.txt').split("\n").map { |key| client.Put.new(key.to_java_bytes).addColumn(cell, cell, cell) })
connection.getAdmin.getRegions(name).each do |region|
  rows = table.getScanner(client.Scan.new.withStartRow(region.getStartKey).withStopRow(region.getEndKey)).count
  puts ['region', bytes.toStringBinary(region.getStartKey), rows].join("\t")
end
