# Goes before a driver. Reads cases.json, gives each case and a scope of its own to a lambda, and writes the
# results to answers.json.
require 'json'

fresh_binding = -> { binding }

answer_all = lambda do |answer|
  cases = JSON.parse(File.read('cases.json', encoding: 'UTF-8'))
  answers = Array.new(cases.size)
  work = Queue.new
  cases.each_with_index { |c, i| work << [c, i, fresh_binding.call] }
  work.close
  Array.new(8) do
    Thread.new do
      while (item = work.pop)
        answers[item[1]] = answer.call(item[0], item[2])
      end
    end
  end.each(&:join)
  File.write('answers.json', JSON.generate(answers))
end
