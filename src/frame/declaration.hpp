// The frame being declared. `Frame`, `Pass` and the refs are fronts for this; the executor reads it.
#pragma once

#include "base/fail.hpp"
#include "frame/pass_record.hpp"
#include "resources/store.hpp"

#include <weft/frame.hpp>

#include <memory_resource>

namespace weft::detail {

/// Read-only bytes that the graph does not track: `Frame::data`, an imported asset, or a slice of either.
struct Data {
    const BufferState* buffer = nullptr;
    ByteRange range{};
    plan::Slice fields{};           ///< Of `Declaration::nested_fields`.
    std::uint32_t declared_for = 0; ///< The serial of the last pass that took on the fields' uses.
};

/// A field inside frame data that names a resource of the frame.
struct NestedField {
    const Leaf* leaf;
    Token token;
    std::byte* value; ///< In mapped memory.
};

struct NestedPatch {
    const PassRecord* pass;
    LocalUse use;
    std::uint32_t field;
};

struct Import {
    ResourceId resource{};
    ResourceState* state = nullptr;
    Layouts layouts{};
    VkSemaphore acquired = VK_NULL_HANDLE; ///< Binary: waited for before the first use.
    VkSemaphore released = VK_NULL_HANDLE; ///< Binary: signalled after the last.
};

/// A pass's wait for, or signal of, something outside the frame.
struct Handshake {
    const PassRecord* pass = nullptr;
    bool signals = false;
    VkSemaphore semaphore = VK_NULL_HANDLE;
    std::uint64_t value = 0;
    TimelineState* timeline = nullptr; ///< Null for a binary semaphore.
    bool submitted = false;
};

struct StoredCallback {
    const CallbackType* type;
    void* object;
};

/// Something that must hear how the frame ended.
class Participant {
public:
    virtual ~Participant() = default;

    /// `done_at` is the frame's value on the graphics timeline, or nothing if it failed or was dropped.
    virtual Result<> frame_ended(const Declaration& frame, std::optional<std::uint64_t> done_at) = 0;
};

class Declaration {
public:
    /// With `parallel`, callbacks may be recorded on several threads.
    Declaration(Store& store, bool parallel);
    Declaration(const Declaration&) = delete;

    // The life of a frame

    void open(BumpAllocator& data_memory);
    /// Adds the passes at the frame's edges and numbers all passes. Returns the first mistake made.
    [[nodiscard]] Result<> finish();
    void write_shape(ByteStream& key) const;
    /// Returns the first failure of a participant.
    Result<> close(std::optional<std::uint64_t> done_at);
    [[nodiscard]] bool is_open() const { return data_memory_ != nullptr; }

    /// Keeps the first error only: the rest usually follow from it.
    void fail(Error error) {
        if (!error_) error_ = std::move(error);
    }
    template <class... Args>
    void fail(const PassRecord& pass, ErrorCode code, std::format_string<const Args&...> pattern,
              const Args&... arguments) {
        fail(pass, weft::fail(code, pattern, arguments...).error());
    }
    [[gnu::cold]] void fail(const PassRecord& pass, Error error);
    /// The value, or nothing after recording the error.
    template <class T>
    std::optional<T> accept(Result<T>&& result, const PassRecord* pass = nullptr) {
        if (result) return *std::move(result);
        pass ? fail(*pass, std::move(result).error()) : fail(std::move(result).error());
        return std::nullopt;
    }
    [[nodiscard]] bool failed() const { return error_.has_value(); }

    // Resources and parts

    [[nodiscard]] Ref add_resource(std::string_view name, ResourceShape shape);
    [[nodiscard]] Ref add_import(ResourceState& state, const ResourceShape& shape, const Import& import = {});
    [[nodiscard]] Ref add_part(const Part& part);
    [[nodiscard]] Ref add_data(const Data& entry);
    [[nodiscard]] Ref copy_data(std::span<const std::byte> bytes, const Layout& element);
    /// What a failed call returns. It is not null, so it causes no error of its own.
    [[nodiscard]] Ref broken_ref() { return {this, {}}; }

    [[nodiscard]] bool is_current(Token token) const {
        return token.names_part() && token.stamp() == stamp_ && is_open();
    }
    /// Each is null if the token names something else, or nothing of this frame.
    [[nodiscard]] const Part* find_part(Token token) const {
        return is_current(token) && token.part() < parts.size() ? &parts[PartId{token.part()}] : nullptr;
    }
    [[nodiscard]] const Data* find_data(Token token) const {
        return is_current(token) && token.part() - first_data_part < data.size() ? &data[data_id(token)]
                                                                                 : nullptr;
    }
    [[nodiscard]] static DataId data_id(Token token) { return DataId{token.part() - first_data_part}; }
    /// As `find_part`, but a miss is the pass's mistake.
    [[nodiscard]] const Part* require_part(const PassRecord& pass, Ref ref);
    [[nodiscard]] std::string_view text(Name name) const {
        return names_.text().substr(name.offset, name.size);
    }
    [[nodiscard]] std::string_view name_of(const Part& part) const {
        return text(resources[part.resource].name);
    }
    void note_written(const Part& part, Effect effect) {
        links_[part.resource].written |= plan::writes(effect);
    }
    [[nodiscard]] bool was_written(Token token) const { return links_[find_part(token)->resource].written; }

    // Passes

    [[nodiscard]] Name add_name(std::string_view name);
    PassRecord& add_pass(std::string_view name, PassKind kind, Queue furthest_queue);
    /// Named by a verb and the name of its subject.
    PassRecord& add_pass(std::string_view verb, Name subject, PassKind kind, Queue furthest_queue);
    /// Gives the use that the pass has already, if it is the same.
    LocalUse add_use(PassRecord& pass, UseShape use);
    /// Declares the use if the graph tracks the buffer. Empty after a mistake.
    [[nodiscard]] BufferOperand use_buffer(PassRecord& pass, Ref buffer, Access access, Effect effect);
    /// As `use_buffer`, for commands that need at least `least_size` bytes from a multiple of `alignment` on.
    [[nodiscard]] BufferOperand use_aligned(PassRecord& pass, Ref buffer, Access access, Effect effect,
                                            Bytes least_size, Bytes alignment = Bytes{4});
    [[nodiscard]] BufferOperand use_indices(PassRecord& pass, const Indices& indices, Access access);
    /// Adds the command that pushes the root, and the uses that its fields declare.
    void add_root(PassRecord& pass, const Layout& layout, const RootArgument& root);
    void add_callback(PassRecord& pass, const CallbackType& type, void* callback);
    /// Whether the pass may go on to use the pipeline.
    [[nodiscard]] bool check_program(const PassRecord& pass, const Program* program);

    [[nodiscard]] Store& store() const { return store_; }
    [[nodiscard]] BumpAllocator& data_memory() const { return *data_memory_; }
    [[nodiscard]] std::uint32_t stamp() const { return stamp_; }
    [[nodiscard]] bool is_parallel() const { return parallel_; }

    Table<ResourceId, ResourceShape> resources;
    Table<PartId, Part> parts;
    Table<PassId, PassRecord*> passes;
    Table<DataId, Data> data;
    std::vector<NestedField> nested_fields;
    std::vector<NestedPatch> nested_patches;
    std::vector<Import> imports;
    std::vector<PartId> built_geometry;
    std::vector<Handshake> handshakes;
    std::vector<StoredCallback> callbacks;
    std::vector<std::shared_ptr<Participant>> participants;

private:
    /// Tokens count data from here, and graph parts from 0.
    static constexpr std::uint32_t first_data_part = Token::max_parts / 2;

    struct ResourceLinks {
        PartId newest_part{};
        bool written = false;
    };
    struct PartLinks {
        PartId older_part{}; // Of the same resource; itself for the oldest.
        std::uint32_t newest_user = 0;
        LocalUse newest_use{};
    };

    Ref push_part(const Part& part, PartId older);
    LocalUse find_or_push_use(PassRecord& pass, UseShape use);
    LocalUse declare_field(PassRecord& pass, const Leaf& leaf, Token token, std::byte* value);
    void declare_data_field(PassRecord& pass, const Leaf& leaf, Token token, std::byte* value);
    void declare_nested_fields(PassRecord& pass, DataId id);
    void refuse_ref(const PassRecord& pass, Token token);
    void add_geometry_uses();
    void add_edge_passes();
    void release_imports(std::optional<std::uint64_t> done_at);

    Store& store_;
    bool parallel_;
    BumpAllocator* data_memory_ = nullptr;
    std::uint64_t serial_ = 0;
    std::uint32_t stamp_;
    std::optional<Error> error_;
    ByteStream names_;
    Table<ResourceId, ResourceLinks> links_;
    Table<PartId, PartLinks> part_links_;
    std::deque<PassRecord> records_;
    std::pmr::unsynchronized_pool_resource callback_memory_;
};

/// Whether the frame is sound so far, and the resource is its device's.
[[nodiscard]] bool may_import(Declaration& frame, const ResourceState* state);
/// A compute pass with its pipeline and root, still to be given its size.
PassRecord& begin_dispatch(Declaration& frame, const Program* program, const RootArgument& root);
/// The use that a field of this type makes of a part.
[[nodiscard]] inline UseShape field_use(const Leaf& leaf, PartId part) {
    const Access access = leaf.kind == Leaf::Kind::structure                     ? Access::acceleration
                          : leaf.kind == Leaf::Kind::image && !leaf.view.storage ? Access::sampled
                                                                                 : Access::storage;
    return {part, access, leaf.effect, UseShape::Needs::field_value, UseShape::pack(leaf.view)};
}
[[nodiscard]] ResourceShape shape_of(const ImageState& image);
[[nodiscard]] ResourceShape shape_of(const BufferState& buffer);

inline LocalUse Declaration::add_use(PassRecord& pass, UseShape use) {
    // Draw after draw names the same things in the same way.
    const PartLinks& links = part_links_[use.part];
    if (links.newest_user == pass.serial && pass.uses[links.newest_use] == use) return links.newest_use;
    return find_or_push_use(pass, use);
}

} // namespace weft::detail
