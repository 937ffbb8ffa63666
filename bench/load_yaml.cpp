// The peer of bench/lint.py: loads each file of a folder with yaml-cpp, and prints how many hold a table.
#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  size_t tables = 0;
  for (const auto& file : std::filesystem::directory_iterator(argv[1]))
    tables += YAML::LoadFile(file.path())["table"].IsDefined() ? 1 : 0;
  std::cout << tables << '\n';
}
