# Runs inside the HBase shell. A case is {script, tables}.
# Each statement is judged on its own, as in an interactive shell. `tables` is a pattern for
# the names of the tables to report.

connection = org.apache.hadoop.hbase.client.ConnectionFactory.createConnection
admin = connection.getAdmin
binary = ->(bytes) { org.apache.hadoop.hbase.util.Bytes.toStringBinary(bytes) }
defaults = org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder.getDefaultValues

facts_of = lambda do |name|
  descriptor = admin.getDescriptor(name)
  facts = descriptor.getValues.map { |k, v| "table #{k}=#{binary.call(v.get)}" }
  facts.reject! { |fact| fact =~ /^table (IS_META=false|hbase.store.file-tracker.impl=DEFAULT|SPLITS_FILE=)/ }
  descriptor.getColumnFamilies.each do |family|
    id = binary.call(family.getName)
    facts << "family #{id}"
    family.getValues.each do |k, v|
      facts << "family #{id} #{k}=#{binary.call(v.get)}" unless defaults[k.to_s] == v.to_s
    end
    family.getConfiguration.each do |k, v|
      facts << "configuration #{id} #{k}=#{binary.call(v.to_java_bytes)}"
    end
  end
  starts = admin.getRegions(name).map { |region| binary.call(region.getStartKey) }
  (facts + (starts.uniq - ['']).map { |key| "split #{key}" }).sort
end

answer = lambda do |c, scope|
  errors = []
  statement = ''
  c['script'].each_line do |line|
    statement += line
    begin
      eval(statement, scope)
    rescue SyntaxError => e
      next if e.message =~ /end-of-file|unterminated|embedded document/
      errors << e.message
    rescue Exception, java.lang.Throwable => e
      errors << "#{e.class}: #{e.message}"
    end
    statement = ''
  end
  errors << 'unfinished' unless statement.empty?
  names = admin.listTableNames.select { |name| name.getNameAsString =~ /\A(#{c['tables']})\z/ }
  tables = names.to_h { |name| [binary.call(name.getName), facts_of.call(name)] }
  { errors: errors.map { |message| message.scrub[0, 200] }, tables: tables }
end

answer_all.call(answer)
