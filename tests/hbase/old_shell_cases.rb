# Runs inside the shell of an older HBase, so it is Ruby 1.8. Reads cases.txt, a script on each line, and writes
# an answer on each line of answers.txt.
require 'thread'

PATIENCE = 40 # Seconds. A table whose regions do not open keeps `create` waiting.

scripts = File.read('cases.txt').split("\n")
answers = Array.new(scripts.size, 'hangs')
fresh_binding = lambda { binding }
work = Queue.new
scripts.each_index { |i| work << i }
workers = Array.new(8) do
  work << nil
  Thread.new do
    while (i = work.pop)
      Thread.new(i, fresh_binding.call) do |index, scope|
        begin
          eval(scripts[index], scope)
          answers[index] = 'accepted'
        rescue Exception, java.lang.Throwable => e
          answers[index] = e.message =~ /regions are online|not online|imed? ?out/ ? 'hangs' : 'refused'
        end
      end.join(PATIENCE)
    end
  end
end
workers.each { |worker| worker.join }
File.open('answers.txt', 'w') { |file| file.puts(answers) }
java.lang.Runtime.getRuntime.halt(0) # An `exit` would wait for the statements that hang.
