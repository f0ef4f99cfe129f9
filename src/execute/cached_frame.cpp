#include "execute/cached_frame.hpp"

namespace weft::detail {

Result<CachedFrame> CachedFrame::plan(const Declaration& frame, const PlanOptions& options) {
    CachedFrame cached;
    auto planned = std::make_shared<PlannedFrame>();
    plan::FrameDescription& description = planned->description;
    WEFT_SET(description, describe(frame));
    WEFT_SET(plan::Graph graph, plan::analyse(description));
    WEFT_TRY(check_uses(frame, description));
    WEFT_SET(cached.specs_, specify_transients(frame, graph, description));
    WEFT_SET(planned->plan, plan::make_plan(description, std::move(graph), options));
    if (frame.store().context().check_seed()) WEFT_TRY(plan::verify(description, planned->plan));
    cached.planned_ = std::move(planned);
    cached.survey(frame);
    return cached;
}

void CachedFrame::survey(const Declaration& frame) {
    const plan::Plan& made = plan();
    report_ = {.planned = planned_,
               .passes = count_of(made.steps),
               .culled_passes = count_of(frame.passes) - count_of(made.steps),
               .submissions = count_of(made.submissions),
               .transient_bytes = made.bytes,
               .unaliased_bytes = made.unaliased_bytes};
    for (const plan::Batch& batch : made.batches)
        report_.barriers += !batch.barrier.empty() || batch.initialisations.count > 0;

    for (const plan::SubmissionId id : made.submissions.ids())
        submission_of_.insert(submission_of_.end(), made.submissions[id].batches.count, id);
    writes_for_host_.resize(made.submissions.size());
    for (const plan::Step step : made.steps)
        for (const plan::Use& use : description().uses_of(step.pass))
            if (plan::writes(use.effect) && frame.resources[use.resource].host_reads)
                writes_for_host_[submission_of(step.pass)] = true;
}

bool CachedFrame::is_bound() const {
    return bound_ && std::ranges::all_of(heaps_, [](const auto& heap) { return !heap || heap->memory; });
}

Result<> CachedFrame::bind(const Declaration& frame, TransientPool& pool) {
    unbind();
    WEFT_SET(heaps_, pool.find_heaps(plan().heaps));
    states_.assign(specs_.size(), nullptr);
    for (const ResourceId id : specs_.ids()) {
        const auto [heap, offset] = plan().placements[id];
        if (heap == plan::no_heap) continue;
        WEFT_SET(auto handle, pool.find_handle(description().resources[id].name, specs_[id],
                                               heaps_[std::to_underlying(heap)].get(), offset));
        states_[id] = handles_.emplace_back(std::move(handle)).get();
    }

    values_.assign(description().uses.size(), 0);
    for (const plan::Step step : plan().steps) {
        const PassRecord& pass = *frame.passes[step.pass];
        for (const LocalUse local : pass.uses.ids()) {
            const UseShape& use = pass.uses[local];
            if (use.needs != UseShape::Needs::field_value) continue;
            if (frame.resources[frame.parts[use.part].resource].imported) {
                import_fields_.push_back({use_id(pass, local), use});
            } else {
                WEFT_SET(values_[use_id(pass, local)], resolve(frame, use));
            }
        }
    }
    bound_ = true;
    return {};
}

void CachedFrame::unbind() {
    bound_ = false;
    handles_.clear();
    heaps_.clear();
    import_fields_.clear();
}

Result<> CachedFrame::adopt_imports(const Declaration& frame) {
    for (std::size_t index = 0; index < heaps_.size(); ++index)
        if (TransientHeap* heap = heaps_[index].get())
            heap->recent_need = std::max(heap->recent_need, plan().heaps.data()[index].size);
    for (const Import& import : frame.imports) states_[import.resource] = import.state;
    for (ImportField& field : import_fields_) {
        const Uid uid = state(frame.parts[field.use.part].resource).uid;
        if (uid == field.resolved_for) continue;
        WEFT_SET(values_[field.id], resolve(frame, field.use));
        field.resolved_for = uid;
    }
    return {};
}

Result<std::uint64_t> CachedFrame::resolve(const Declaration& frame, const UseShape& use) const {
    const Part& part = frame.parts[use.part];
    ResourceState& resource = state(part.resource);
    if (!frame.resources[part.resource].is_image())
        return static_cast<BufferState&>(resource).address + part.bytes.offset.count;
    WEFT_SET(const View view, static_cast<ImageState&>(resource).view(view_for(frame, use)));
    return view.slot;
}

} // namespace weft::detail
