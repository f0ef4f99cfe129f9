// A planned shape, with the handles and addresses that its resources have.
#pragma once

#include "execute/transient_pool.hpp"

#include <weft/statistics.hpp>

namespace weft::detail {

class CachedFrame {
public:
    [[nodiscard]] static Result<CachedFrame> plan(const Declaration& frame, const PlanOptions& options);

    /// Whether its transients have handles, in heaps that the pool still has.
    [[nodiscard]] bool is_bound() const;
    [[nodiscard]] Result<> bind(const Declaration& frame, TransientPool& pool);
    void unbind();
    /// Takes on this frame's imports, and tells the heaps that they are needed.
    [[nodiscard]] Result<> adopt_imports(const Declaration& frame);

    [[nodiscard]] const std::shared_ptr<const PlannedFrame>& planned() const { return planned_; }
    [[nodiscard]] const plan::Plan& plan() const { return planned_->plan; }
    [[nodiscard]] const plan::FrameDescription& description() const { return planned_->description; }
    /// With the figures that the plan alone decides.
    [[nodiscard]] const FrameReport& report() const { return report_; }

    [[nodiscard]] UseId use_id(const PassRecord& pass, LocalUse use) const {
        return UseId{description().passes[pass.id].first_use + std::to_underlying(use)};
    }
    /// What a field holds for the shader: an address, or a heap slot with the token's sampler.
    [[nodiscard]] std::uint64_t field_value(UseId use, Token token) const {
        return values_[use] | image_field_bits(0, token.sampler());
    }
    /// The same without the sampler, for any use of a resource that is in the frame.
    [[nodiscard]] Result<std::uint64_t> resolve(const Declaration& frame, const UseShape& use) const;
    [[nodiscard]] ResourceState& state(ResourceId id) const { return *states_[id]; }
    /// The submission writes memory that the CPU may read.
    [[nodiscard]] bool writes_for_host(plan::SubmissionId id) const { return writes_for_host_[id]; }
    [[nodiscard]] plan::SubmissionId submission_of(PassId pass) const {
        return submission_of_[plan().batch_of[pass]];
    }

private:
    struct ImportField {
        UseId id;
        UseShape use;
        Uid resolved_for{};
    };

    void survey(const Declaration& frame);

    std::shared_ptr<const PlannedFrame> planned_;
    Table<ResourceId, TransientSpec> specs_;
    FrameReport report_;
    Table<plan::BatchId, plan::SubmissionId> submission_of_;
    Table<plan::SubmissionId, bool> writes_for_host_;

    bool bound_ = false;
    std::vector<std::shared_ptr<TransientHeap>> heaps_;
    std::vector<std::shared_ptr<ResourceState>> handles_;
    Table<ResourceId, ResourceState*> states_;
    Table<UseId, std::uint64_t> values_;
    std::vector<ImportField> import_fields_;
};

} // namespace weft::detail
