#pragma once

#include "frame/records.hpp"

namespace weft::detail {

/// A field of a root whose value is known only once its resource has a place.
struct Patch {
    std::uint32_t offset; ///< Among the pass's roots.
    LocalUse use;
};

/// All that was declared for one pass. Records are reused from frame to frame, with their storage.
struct PassRecord {
    PassShape shape;
    std::uint32_t serial = 0; ///< Counts passes as they are begun, from 1.
    PassId id{};              ///< Its place in the frame, once that is finished.
    bool has_callback = false;

    Table<LocalUse, UseShape> uses;
    ByteStream commands;
    ByteStream roots;
    std::vector<Patch> patches;

    // What its commands have set so far.
    const Program* program = nullptr;
    record::BindIndices indices{};
    DrawState state;
    Extent area;

    template <class Record>
    void put(const Record& record) {
        record::All::put(commands, record);
    }

    void reset(std::uint32_t new_serial) {
        shape = {};
        serial = new_serial;
        has_callback = false;
        uses.clear();
        commands.clear();
        roots.clear();
        patches.clear();
        program = nullptr;
        indices = {};
    }
};

} // namespace weft::detail
