#include "cli/command.h"

int main(int argc, char** argv) { return hbplan::run_program(argc, argv); }
