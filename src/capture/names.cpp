#include "capture/json.hpp"

#include <weft/capture.hpp>

#include <unordered_map>

namespace weft::capture {
namespace {

std::string valid_name(std::string_view name) {
    std::string valid = json::valid_utf8(name);
    if (valid.size() <= limits::name_bytes) return valid;
    // Cutting may split a character, whose replacement is longer.
    return json::valid_utf8(std::string_view(valid).substr(0, limits::name_bytes - 3));
}

template <class Id, class Part>
Table<Id, std::string> unique_names_of(const Table<Id, Part>& parts, std::string_view unnamed) {
    Table<Id, std::string> names;
    names.reserve(parts.size());
    for (const Part& part : parts)
        names.add(part.name.empty() ? std::string(unnamed) : valid_name(part.name));

    // The first holder of each name keeps it, even of one that looks like a numbered repeat.
    std::unordered_map<std::string, std::uint32_t> last_number;
    std::vector<Id> repeats;
    for (const Id id : names.ids())
        if (!last_number.emplace(names[id], 1).second) repeats.push_back(id);
    for (const Id id : repeats) {
        const std::string stem = json::valid_utf8(names[id].substr(0, limits::name_bytes - 16));
        std::uint32_t& number = last_number.emplace(stem, 1).first->second;
        do names[id] = stem + " #" + std::to_string(++number);
        while (!last_number.emplace(names[id], 1).second);
    }
    return names;
}

} // namespace

Names unique_names(const plan::FrameDescription& frame) {
    return {unique_names_of(frame.resources, "resource"), unique_names_of(frame.passes, "pass")};
}

} // namespace weft::capture
