#include "capture/json.hpp"
#include "capture/words.hpp"

#include <weft/capture.hpp>
#include <weft/file.hpp>

#include <format>

namespace weft::capture {
namespace {

using namespace plan;

/// For each buffer that is used in parts, the sorted offsets at which a part starts or ends. The pieces
/// between them are written as layers, so a tool that knows only subresources sees the same overlaps.
using Cuts = Table<ResourceId, std::vector<Bytes>>;

Cuts find_cuts(const FrameDescription& frame) {
    Cuts cuts(frame.resources.size());
    for (const Use& use : frame.uses) {
        const Resource& resource = frame.resources[use.resource];
        std::vector<Bytes>& offsets = cuts[use.resource];
        if (resource.kind == ResourceKind::buffer && use.bytes != ByteRange{{}, resource.size})
            offsets.insert(offsets.end(), {Bytes{}, use.bytes.offset, use.bytes.end(), resource.size});
    }
    for (std::vector<Bytes>& offsets : cuts) {
        std::ranges::sort(offsets);
        offsets.erase(std::ranges::unique(offsets).begin(), offsets.end());
    }
    return cuts;
}

void write_flag(std::string& out, std::string_view key, bool value) {
    if (value) out += std::format(R"(,"{}":true)", key);
}

void write_number(std::string& out, std::string_view key, std::uint64_t value, std::uint64_t unless) {
    if (value != unless) out += std::format(R"(,"{}":{})", key, value);
}

void write_range(std::string& out, std::string_view key, Range range, std::uint32_t all) {
    if (range != Range{0, all}) out += std::format(R"(,"{}":[{},{}])", key, range.first, range.count);
}

void write_memory(std::string& out, const MemoryNeeds& memory) {
    if (memory.size == Bytes{}) return;
    out += std::format(R"(,"memory":{{"size":{},"alignment":{})", memory.size.count, memory.alignment.count);
    write_number(out, "type_bits", memory.type_bits, ~0U);
    write_flag(out, "dedicated", memory.dedicated);
    out += '}';
}

void write_resource(std::string& out, const Resource& resource, std::string_view name,
                    std::span<const Bytes> cuts) {
    out += std::format(R"({{"name":{},"kind":"{}")", json::quote(name),
                       word_for(resource_kind_words, resource.kind));
    if (resource.kind == ResourceKind::image) {
        out += std::format(R"(,"format":"{}","extent":[{},{},{}])", format_info(resource.format).name,
                           resource.extent.width, resource.extent.height, resource.extent.depth);
        write_number(out, "mips", resource.mips, 1);
        write_number(out, "layers", resource.layers, 1);
        write_number(out, "samples", resource.samples, 1);
    } else {
        out += std::format(R"(,"size":{})", resource.size.count);
        if (!cuts.empty()) write_number(out, "layers", cuts.size() - 1, 1);
    }
    write_flag(out, "imported", resource.imported);
    write_memory(out, resource.memory);
    out += '}';
}

/// The `access` nearest to the use that orders and culls as it does, then what sets the use apart.
void write_access(std::string& out, const Use& use, const Resource& resource) {
    RouteAndEffect nearest{use.access, use.effect == Effect::write ? Effect::update : use.effect};
    if (use.access == Access::resolve)
        nearest.route = is_depth_stencil(resource.format) ? Access::depth : Access::color;
    if (word_for(access_words, nearest).empty()) nearest.route = Access::storage;
    out += std::format(R"(,"access":"{}")", word_for(access_words, nearest));
    if (nearest.route != use.access) out += std::format(R"(,"via":"{}")", word_for(route_words, use.access));
    if (use.effect == Effect::write) out += R"(,"reads":false)";
}

void write_ranges(std::string& out, const Use& use, const Resource& resource, std::span<const Bytes> cuts) {
    if (resource.kind == ResourceKind::image) {
        write_range(out, "mips", use.mips, resource.mips);
        write_range(out, "layers", use.layers, resource.layers);
    } else if (use.bytes != ByteRange{{}, resource.size}) {
        const auto first = std::ranges::lower_bound(cuts, use.bytes.offset) - cuts.begin();
        const auto end = std::ranges::lower_bound(cuts, use.bytes.end()) - cuts.begin();
        out += std::format(R"(,"bytes":[{},{}],"layers":[{},{}])", use.bytes.offset.count,
                           use.bytes.size.count, first, end - first);
    }
}

void write_pass(std::string& out, const FrameDescription& frame, PassId id, const Names& names,
                const Cuts& cuts) {
    const Pass& pass = frame.passes[id];
    out += std::format(R"({{"name":{},"kind":"{}")", json::quote(names.passes[id]),
                       word_for(pass_kind_words, pass.kind));
    if (pass.queue != Queue::graphics)
        out += std::format(R"(,"queue":"{}")", word_for(queue_words, pass.queue));
    write_flag(out, "keep", pass.keep || pass.signals);
    write_flag(out, "own_rendering", pass.own_rendering);
    write_flag(out, "waits", pass.waits);
    write_flag(out, "signals", pass.signals);
    json::List uses(out += R"(,"uses":[)");
    for (const Use& use : frame.uses_of(id)) {
        const Resource& resource = frame.resources[use.resource];
        uses.next() += R"({"resource":)" + json::quote(names.resources[use.resource]);
        write_access(out, use, resource);
        if (use.stages != default_stages(pass.kind, use))
            out += R"(,"stages":)" + flags_json(stage_words, use.stages);
        write_ranges(out, use, resource, cuts[use.resource]);
        out += '}';
    }
    out += "]}";
}

} // namespace

std::string flags_json(std::span<const Word<std::uint64_t>> words, std::uint64_t flags) {
    std::string out = "[";
    json::List list(out);
    for (const auto& [text, bit] : words) {
        if ((flags & bit) != 0) list.next() += json::quote(text);
        flags &= ~bit;
    }
    if (flags != 0) list.next() += std::to_string(flags);
    return out + ']';
}

std::string frame_json(const FrameDescription& frame) {
    const Names names = unique_names(frame);
    const Cuts cuts = find_cuts(frame);
    std::string out = std::format(R"({{"version":{},"name":{})", file_version,
                                  json::quote(frame.name.substr(0, limits::name_bytes / 3)));
    write_number(out, "bufferImageGranularity", frame.limits.granularity.count, 1);
    write_number(out, "maxMemoryAllocationSize", frame.limits.max_allocation.count, ~0ULL);
    json::List resources(out += ",\n\"resources\":[", "\n  ");
    for (const ResourceId id : frame.resources.ids())
        write_resource(resources.next(), frame.resources[id], names.resources[id], cuts[id]);
    json::List passes(out += "],\n\"passes\":[", "\n  ");
    for (const PassId id : frame.passes.ids()) write_pass(passes.next(), frame, id, names, cuts);
    out += "]}\n";
    return out;
}

Result<> save_frame(const std::filesystem::path& path, const FrameDescription& frame) {
    return write_file(path, frame_json(frame));
}

} // namespace weft::capture
