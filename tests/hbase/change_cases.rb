# Runs inside the HBase shell. A case is {table, create, alter}. Makes each table, fills it,
# runs the `alter` and a major compaction, and says what became of the cells.

client = org.apache.hadoop.hbase.client
connection = client.ConnectionFactory.createConnection
admin = connection.getAdmin
family = 'd'.to_java_bytes
now = java.lang.System.currentTimeMillis

put = lambda do |row, column, time, value|
  client.Put.new(row.to_java_bytes).addColumn(family, column.to_java_bytes, time, value.to_java_bytes)
end
delete = ->(row, time) { client.Delete.new(row.to_java_bytes).addColumns(family, 'a'.to_java_bytes, time) }

# Cells of each kind that some attribute treats in its own way, in two files and the memstore.
fill = lambda do |table|
  table.put((0...30).map { |i| put.call("row#{i}", "c#{i % 3}", now, 'v' * (i * 10)) })
  table.put(put.call('large', 'a', now, 'x' * 200_000))
  table.put(put.call('tagged', 'a', now, 'with a TTL of its own').setTTL(10**9))
  table.put(put.call('ancient', 'a', now - 10**10, 'older than any TTL here'))
  table.put(put.call('deleted', 'a', now - 9, 'seen by a read of the past'))
  table.delete(delete.call('deleted', now - 1))
  admin.flush(table.getName)
  table.put((1..3).map { |i| put.call('versions', 'a', now - i, "version #{i}") })
  table.delete(delete.call('masked', now))
  table.put(put.call('masked', 'a', now - 1, 'written after a later delete'))
  admin.flush(table.getName)
  table.put(put.call('unflushed', 'a', now, 'in the memstore'))
end

# Scans of the present and the past, and gets, which alone use the bloom filter.
cells_of = lambda do |table|
  scan = -> { client.Scan.new.readAllVersions }
  results = [scan.call, scan.call.setTimeRange(0, now - 5)].flat_map { |each| table.getScanner(each).to_a }
  gets = results.map { |result| client.Get.new(result.getRow).readAllVersions }
  { scan: results, get: table.get(gets).to_a }.flat_map do |way, found|
    found.flat_map { |result| result.rawCells.to_a }.map do |cell|
      util = org.apache.hadoop.hbase.CellUtil
      [way, cell.getTimestamp] + [util.cloneRow(cell), util.cloneQualifier(cell), util.cloneValue(cell)].map(&:to_s)
    end
  end
end

compact = lambda do |name|
  next unless admin.getDescriptor(name).isCompactionEnabled
  admin.flush(name)
  admin.majorCompact(name)
  server = admin.getRegionServers.first
  is_done = -> { admin.getRegionMetrics(server, name).any? { |region| region.getLastMajorCompactionTimestamp > 0 } }
  raise "#{name} was not compacted" unless 1200.times.any? { is_done.call || (sleep(0.05) && false) }
end

outcome = lambda do |c, scope|
  name = org.apache.hadoop.hbase.TableName.valueOf(c['table'])
  begin
    eval(c['create'], scope)
  rescue Exception, java.lang.Throwable
    next 'cannot be created'
  end
  table = connection.getTable(name)
  fill.call(table) unless admin.getDescriptor(name).isReadOnly
  before = cells_of.call(table)
  begin
    eval(c['alter'], scope)
  rescue Exception, java.lang.Throwable
    next 'refused'
  end
  lost = before - cells_of.call(table)
  table.put(put.call('later', 'a', now, 'written after the change'))
  compact.call(name)
  lost |= before - cells_of.call(table)
  lost.empty? ? 'kept' : "lost #{lost.map { |cell| cell[2] }.uniq.sort.first(3).join(', ')}"
end

answer_all.call(outcome)
