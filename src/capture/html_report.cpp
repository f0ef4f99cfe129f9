// Writes the data that page/report.js draws.
#include "capture/json.hpp"
#include "capture/predecessors.hpp"
#include "capture/words.hpp"
#include "page.hpp"

#include <weft/report.hpp>

#include <format>

namespace weft::capture {
namespace {

using namespace plan;

constexpr auto memory_access_words = std::to_array<Word<std::uint64_t>>({
    {"indirect_read", VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT},
    {"index_read", VK_ACCESS_2_INDEX_READ_BIT},
    {"shader_read", VK_ACCESS_2_SHADER_READ_BIT},
    {"sampled_read", VK_ACCESS_2_SHADER_SAMPLED_READ_BIT},
    {"storage_read", VK_ACCESS_2_SHADER_STORAGE_READ_BIT},
    {"storage_write", VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT},
    {"color_read", VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT},
    {"color_write", VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT},
    {"depth_read", VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT},
    {"depth_write", VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    {"transfer_read", VK_ACCESS_2_TRANSFER_READ_BIT},
    {"transfer_write", VK_ACCESS_2_TRANSFER_WRITE_BIT},
    {"acceleration_read", VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR},
    {"acceleration_write", VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR},
    {"memory_read", VK_ACCESS_2_MEMORY_READ_BIT},
    {"memory_write", VK_ACCESS_2_MEMORY_WRITE_BIT},
});

constexpr std::array effect_words{"reads", "writes part of", "overwrites", "updates"};
constexpr std::array cause_words{"read after write", "write after read", "write after write", "fence",
                                 "hand-over",        "initialisation",   "earlier frames"};

std::string shape_of(const Resource& resource) {
    if (resource.kind == ResourceKind::buffer) return to_string(resource.size) + " buffer";
    const auto [width, height, depth] = resource.extent;
    std::string shape = std::format("{} × {}", width, height);
    if (depth > 1) shape += std::format(" × {}", depth);
    shape += std::format(" {}", format_info(resource.format).name);
    if (resource.mips > 1) shape += std::format(", {} mips", resource.mips);
    if (resource.layers > 1) shape += std::format(", {} layers", resource.layers);
    if (resource.samples > 1) shape += std::format(", {} samples", resource.samples);
    return shape;
}

std::string route_of(const Use& use, const Resource& resource) {
    std::string text(word_for(route_words, use.access));
    const auto add = [&](std::string_view unit, std::uint64_t first, std::uint64_t count, std::uint64_t all) {
        if (count == all) return;
        text += count == 1 ? std::format(", {} {}", unit, first)
                           : std::format(", {}s {}–{}", unit, first, first + count - 1);
    };
    if (resource.kind == ResourceKind::image) {
        add("mip", use.mips.first, use.mips.count, resource.mips);
        add("layer", use.layers.first, use.layers.count, resource.layers);
    } else {
        add("byte", use.bytes.offset.count, use.bytes.size.count, resource.size.count);
    }
    return text;
}

std::string scope_json(Scope scope) {
    return std::format(R"({{"stages":{},"accesses":{}}})", flags_json(stage_words, scope.stages),
                       flags_json(memory_access_words, scope.accesses));
}

class Writer {
public:
    Writer(const FrameDescription& frame, const Plan& plan)
        : frame_(frame), plan_(plan), names_(unique_names(frame)), explanation_(explain(frame, plan)) {}

    std::string write() && {
        out_ =
            std::format(R"({{"name":{},"bytes":{},"unaliased":{},"submissions":{})", json::quote(frame_.name),
                        plan_.bytes.count, plan_.unaliased_bytes.count, plan_.submissions.size());
        list("heaps", plan_.heaps, [&](const Heap& heap) { out_ += std::to_string(heap.size.count); });
        list("resources", frame_.resources.ids(), [&](ResourceId id) { write_resource(id); });
        list("passes", frame_.passes.ids(), [&](PassId id) { write_pass(id); });
        const Table<BatchId, Predecessors> predecessors = find_predecessors(plan_);
        list("batches", plan_.batches.ids(), [&](BatchId id) { write_batch(id, predecessors[id].awaited); });
        list("cullings", explanation_.cullings, [&](const Culling& culling) {
            out_ += std::format(R"({{"pass":{},"text":{}}})", std::to_underlying(culling.pass),
                                json::quote(describe(culling, names_)));
        });
        write_peak();
        return std::move(out_ += '}');
    }

private:
    void list(std::string_view key, const auto& elements, auto write_element) {
        json::List list(out_ += std::format(R"(,"{}":[)", key));
        for (const auto& element : elements) {
            list.next();
            write_element(element);
        }
        out_ += ']';
    }

    void write_resource(ResourceId id) {
        const Resource& resource = frame_.resources[id];
        out_ += std::format(R"({{"name":{},"kind":"{}","shape":"{}","imported":{},"size":{})",
                            json::quote(names_.resources[id]),
                            is_depth_stencil(resource.format) ? "depth"
                                                              : word_for(resource_kind_words, resource.kind),
                            shape_of(resource), resource.imported, resource.memory.size.count);
        const auto [heap, offset] = plan_.placements[id];
        if (const std::optional<Life>& life = explanation_.lives[id]; life && heap != no_heap)
            out_ += std::format(R"(,"heap":{},"offset":{},"first":{},"last":{})", std::to_underlying(heap),
                                offset.count, std::to_underlying(plan_.batch_of[life->first]),
                                std::to_underlying(plan_.batch_of[life->last]));
        out_ += '}';
    }

    void write_pass(PassId id) {
        out_ += std::format(R"({{"name":{},"kind":"{}")", json::quote(names_.passes[id]),
                            word_for(pass_kind_words, frame_.passes[id].kind));
        if (plan_.graph.live[id])
            out_ += std::format(R"(,"batch":{})", std::to_underlying(plan_.batch_of[id]));
        list("uses", frame_.uses_of(id), [&](const Use& use) {
            out_ += std::format(
                R"({{"resource":{},"effect":"{}","route":"{}"}})", std::to_underlying(use.resource),
                effect_words[std::to_underlying(use.effect)], route_of(use, frame_.resources[use.resource]));
        });
        out_ += '}';
    }

    void write_batch(BatchId id, std::span<const BatchId> waits) {
        const Batch& batch = plan_.batches[id];
        out_ +=
            std::format(R"({{"queue":"{}","source":{},"destination":{})", word_for(queue_words, batch.queue),
                        scope_json(batch.barrier.source), scope_json(batch.barrier.destination));
        list("waits", waits, [&](BatchId awaited) { out_ += std::to_string(std::to_underlying(awaited)); });
        list("steps", batch.steps.of(plan_.steps), [&](const Step& step) {
            out_ += std::format(R"({{"pass":{},"continues":{}}})", std::to_underlying(step.pass),
                                step.continues_rendering);
        });
        list("reasons", explanation_.reasons[id], [&](const Reason& reason) {
            out_ += std::format(R"({{"cause":"{}","decisive":{},"text":{}}})",
                                cause_words[std::to_underlying(reason.cause)], reason.decisive,
                                json::quote(describe(reason, names_)));
        });
        out_ += '}';
    }

    void write_peak() {
        const Peak peak = find_peak(frame_, plan_);
        out_ += std::format(R"(,"peak":{{"batch":{},"bytes":{})", std::to_underlying(peak.batch),
                            peak.bytes.count);
        list("alive", peak.alive, [&](ResourceId id) { out_ += std::to_string(std::to_underlying(id)); });
        out_ += '}';
    }

    const FrameDescription& frame_;
    const Plan& plan_;
    Names names_;
    Explanation explanation_;
    std::string out_;
};

} // namespace

std::string html_report(const FrameDescription& frame, const Plan& plan) {
    constexpr std::string_view slot = "{{plan}}";
    constexpr std::size_t at = page.find(slot);
    std::string out(page.substr(0, at));
    // With no '<' in it, no name can end the script element or open a comment.
    for (const char c : Writer(frame, plan).write()) {
        if (c == '<')
            out += "\\u003c";
        else
            out += c;
    }
    return out.append(page.substr(at + slot.size()));
}

} // namespace weft::capture
