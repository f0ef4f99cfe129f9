// Why a plan is as it is. Part of weft::capture. Everywhere, `plan` was made for `frame`.
#pragma once

#include <weft/capture.hpp>

namespace weft::capture {

/// Something that a batch's barrier, or the wait before it, has to ensure.
struct Reason {
    enum class Cause : std::uint8_t {
        read_after_write,
        write_after_read,
        write_after_write,
        fence,          ///< Two passes wait or signal. There are no resources.
        handover,       ///< `resource` takes over bytes of `previous`.
        initialisation, ///< `resource` starts its life. There is no `earlier`.
        earlier_frames, ///< The batch is its queue's first. There are no passes or resources.
    };
    Cause cause{};
    plan::PassId earlier{};
    plan::PassId later{};
    plan::ResourceId resource{};
    plan::ResourceId previous{};
    /// Nothing sooner can have met it: `earlier` runs in the batch just before, or in one that is awaited.
    bool decisive = true;

    bool operator==(const Reason&) const = default;
};

/// What becomes of one thing that a culled pass writes.
struct Culling {
    enum class Cause : std::uint8_t {
        no_writes,      ///< There is no resource and no `by`.
        unread,         ///< There is no `by`.
        overwritten,    ///< By `by`, before anything reads it.
        read_by_culled, ///< `by` needs it, but is culled too.
    };
    Cause cause{};
    plan::PassId pass{};
    plan::ResourceId resource{};
    plan::PassId by{};

    bool operator==(const Culling&) const = default;
};

/// The first and last live passes to use a resource, in the order of submission.
struct Life {
    plan::PassId first{};
    plan::PassId last{};
};

struct Explanation {
    Table<plan::BatchId, std::vector<Reason>> reasons{}; ///< The decisive ones first.
    std::vector<Culling> cullings{};                     ///< By pass; at least one for each culled pass.
    Table<plan::ResourceId, std::optional<Life>> lives{};
};

[[nodiscard]] Explanation explain(const plan::FrameDescription& frame, const plan::Plan& plan);

/// One sentence, with names in single quotes.
[[nodiscard]] std::string describe(const Reason& reason, const Names& names);
[[nodiscard]] std::string describe(const Culling& culling, const Names& names);

/// A few lines for a terminal: passes, batches, memory and the peak.
[[nodiscard]] std::string summary(const plan::FrameDescription& frame, const plan::Plan& plan);

/// One page that loads nothing else: the memory map, the batches, and all of the explanation.
[[nodiscard]] std::string html_report(const plan::FrameDescription& frame, const plan::Plan& plan);

/// The dependency graph, for Graphviz.
[[nodiscard]] std::string dot_graph(const plan::FrameDescription& frame, const plan::Plan& plan);

/// Valid UTF-8 on one line, with control characters as `\x1b`: safe for a terminal.
[[nodiscard]] std::string printable(std::string_view text);

} // namespace weft::capture
