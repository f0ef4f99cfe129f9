// Turns the records of one pass into Vulkan commands.
#pragma once

#include "execute/callback_roots.hpp"
#include "execute/recording.hpp"
#include "resources/binder.hpp"

namespace weft::detail {

/// What the passes of one command buffer share.
struct StretchState {
    VkCommandBuffer commands;
    Binder binder;
    CallbackRoots callback_roots;
    std::vector<Outsider>& outsiders;
};

class PassRecorder {
public:
    /// `last_in_scope` is the pass that ends the rendering scope, if this one begins it; otherwise null.
    PassRecorder(const LiveFrame& frame, const PassRecord& pass, const PassRecord* last_in_scope,
                 StretchState& stretch)
        : frame_(frame), declaration_(frame.declaration), pass_(pass), last_in_scope_(last_in_scope),
          vk_(frame.declaration.store().vk()), commands_(stretch.commands), binder_(stretch.binder),
          stretch_(stretch) {}

    /// `roots` is the address of the pass's first root.
    [[nodiscard]] Result<> record(VkDeviceAddress roots);
    /// It has targets, so a rendering scope is open after it.
    [[nodiscard]] bool renders() const { return area_.has_value(); }

private:
    friend class weft::Recorder;

    void play(const record::BindProgram& bind) { binder_.bind(*bind.program); }
    void play(const record::BindGraphics& bind) { bind_graphics(*bind.program.program, bind.state.get()); }
    void play(const record::PushRoot& push) { binder_.push(roots_ + push.offset); }
    void play(const record::PushRoots& push) { binder_.push(locate(push.roots).address); }
    void play(const record::BindIndices& bind);
    void play(const record::Dispatch& dispatch);
    void play(const record::DispatchIndirect& dispatch);
    void play(const record::Draw& draw);
    void play(const record::DrawIndexed& draw);
    void play(const record::DrawTasks& draw);
    void play(const record::DrawIndirect& draw);
    void play(const record::Rendering& rendering);
    void play(const record::Viewport& set) { binder_.set_viewport(viewport_ = set.viewport.get()); }
    void play(const record::Scissor& set) { binder_.set_scissor(scissor_ = set.rect); }
    void play(const record::Callback& callback);
    void play(const record::Clear& clear);
    void play(const record::Fill& fill);
    void play(const record::CopyBuffer& copy);
    void play(const record::CopyImage& copy);
    void play(const record::CopyTexels& copy);
    void play(const record::Blit& blit);
    void play(const record::ChangeLayout& change);
    void play(const record::Geometry& geometry);
    void play(const record::BuildStructure& build);
    void play(const record::Trace& trace);

    void bind_graphics(const Program& program, const DrawState& state);
    void forget_bindings() {
        binder_.forget();
        bound_ = nullptr;
    }
    VkRenderingAttachmentInfo attachment(const record::Target& target);
    VkImageView view(const UseShape& use);
    ResourceState& resource(ResourceId id);
    ImageState& image(ResourceId id) { return static_cast<ImageState&>(resource(id)); }
    BufferLocation locate(const BufferOperand& operand);
    void note(const Outsider& outsider);
    [[gnu::cold]] void fail(const Error& error);

    // For callbacks; in recorder.cpp.
    const UseShape* find_declared(Token token, std::optional<UseShape> needed);
    bool patch_fields(const std::byte* root, std::byte* copy, const Layout& layout);
    bool declares_fields_of(const Data& data);

    const LiveFrame& frame_;
    const Declaration& declaration_;
    const PassRecord& pass_;
    const PassRecord* last_in_scope_;
    const Vulkan& vk_;
    VkCommandBuffer commands_;
    Binder& binder_;
    StretchState& stretch_;

    VkDeviceAddress roots_ = 0;
    std::optional<VkRect2D> area_;
    TargetFormats formats_;
    bool depth_read_only_ = false;
    VkViewport viewport_{};
    VkRect2D scissor_{};
    const Program* bound_ = nullptr; // With `bound_state_`, what `bind_graphics` last did.
    DrawState bound_state_;
    bool raw_commands_ = false; // A callback has taken the command buffer, and may have bound anything.
    std::vector<VkAccelerationStructureGeometryKHR> geometry_;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> primitives_;
    std::optional<Error> error_;
};

} // namespace weft::detail
