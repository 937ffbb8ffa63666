// Row keys, each as a spec would write it and as a client would build it.
#pragma once

#include "verdicts/model/design.h"

namespace model {

std::string id_text(const Record& record);
std::string group_text(const Record& record);
std::string day_text(const Record& record);

// Parts, which `+` joins.
Key id();
Key reversed_id();
Key group();
Key day();
Key time();
Key hour_of_day();
Key hash_of_id();
Key hash_of_group();
Key hash_of_day();
Key hash_of_number();
Key salt_of_id(int buckets);
Key operator+(const Key& first, const Key& second);

}  // namespace model
