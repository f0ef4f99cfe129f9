#include "frame/declaration.hpp"

#include "base/hash.hpp"

#include <chrono>

namespace weft {
namespace detail {
namespace {

/// Parts this far back are found again, so asking for `mip(0)` at every draw makes one part.
constexpr int parts_searched = 16;

/// So that two devices hardly ever number their frames alike.
std::uint32_t random_stamp(const void* owner) {
    return hash_of(reinterpret_cast<std::uintptr_t>(owner),
                   std::chrono::steady_clock::now().time_since_epoch().count()) &
           Token::stamp_mask;
}

} // namespace

Declaration::Declaration(Store& store, bool parallel)
    : store_(store), parallel_(parallel), stamp_(random_stamp(this)) {}

void Declaration::open(BumpAllocator& data_memory) {
    store_.graveyard().set_frame_open(true);
    data_memory_ = &data_memory;
    ++serial_;
    stamp_ = (stamp_ + 1) & Token::stamp_mask;
    error_.reset();
    names_.clear();
    resources.clear();
    links_.clear();
    parts.clear();
    part_links_.clear();
    passes.clear();
    data.clear();
    nested_fields.clear();
    nested_patches.clear();
    imports.clear();
    built_geometry.clear();
    handshakes.clear();
}

Result<> Declaration::finish() {
    if (!failed()) add_geometry_uses();
    add_edge_passes();
    if (error_) return std::unexpected(*error_);
    for (const PassId id : passes.ids()) passes[id]->id = id;
    return {};
}

void Declaration::write_shape(ByteStream& key) const {
    key.put(std::array{resources.size(), parts.size(), names_.size()});
    key.put_all<ResourceShape>(resources);
    key.put_all<Part>(parts);
    key.append(names_.bytes());
    for (const PassRecord* pass : passes) {
        key.put(pass->shape);
        key.put(count_of(pass->uses));
        key.put_all<UseShape>(pass->uses);
    }
}

Result<> Declaration::close(std::optional<std::uint64_t> done_at) {
    Result<> outcome;
    if (is_open()) release_imports(done_at);
    for (const auto& participant : participants)
        if (Result<> heard = participant->frame_ended(*this, done_at); outcome) outcome = std::move(heard);
    participants.clear();
    for (const auto [type, object] : callbacks) {
        type->destroy(object);
        callback_memory_.deallocate(object, type->size, type->alignment);
    }
    callbacks.clear();
    if (std::exchange(data_memory_, nullptr) != nullptr) {
        store_.graveyard().set_frame_open(false);
        store_.collect();
    }
    return outcome;
}

void Declaration::fail(const PassRecord& pass, Error error) {
    error.message.insert(0, "pass '" + std::string(text(pass.shape.name)) + "': ");
    fail(std::move(error));
}

Name Declaration::add_name(std::string_view name) {
    const Name added{count_of(names_), count_of(name)};
    names_.append(std::as_bytes(std::span(name)));
    return added;
}

Ref Declaration::add_resource(std::string_view name, ResourceShape shape) {
    shape.name = add_name(name);
    const ResourceId id = resources.add(shape);
    links_.emplace_back();
    return push_part({id, shape.format, {{0, shape.mips}, {0, shape.layers}}, {{}, shape.size}},
                     PartId{count_of(parts)});
}

Ref Declaration::add_part(const Part& part) {
    const PartId newest = links_[part.resource].newest_part;
    PartId id = newest;
    for (int step = 0; step < parts_searched; ++step) {
        if (parts[id] == part) return {this, Token::make(stamp_, std::to_underlying(id))};
        if (part_links_[id].older_part == id) break;
        id = part_links_[id].older_part;
    }
    return push_part(part, newest);
}

Ref Declaration::push_part(const Part& part, PartId older) {
    if (parts.size() == first_data_part) {
        fail(weft::fail(ErrorCode::limit_exceeded, "a frame has at most {} resources and parts of them",
                        first_data_part)
                 .error());
        return broken_ref();
    }
    const PartId id = links_[part.resource].newest_part = parts.add(part);
    part_links_.push_back({older});
    return {this, Token::make(stamp_, std::to_underlying(id))};
}

Ref Declaration::add_data(const Data& entry) {
    if (data.size() == first_data_part) {
        fail(weft::fail(ErrorCode::limit_exceeded, "a frame has at most {} pieces of data", first_data_part)
                 .error());
        return broken_ref();
    }
    return {this, Token::make(stamp_, first_data_part + std::to_underlying(data.add(entry)))};
}

const Part* Declaration::require_part(const PassRecord& pass, Ref ref) {
    const Part* part = ref.frame == this ? find_part(ref.token) : nullptr;
    if (part == nullptr) refuse_ref(pass, ref.token);
    return part;
}

void Declaration::refuse_ref(const PassRecord& pass, Token token) {
    if (!token.names_part())
        fail(pass, ErrorCode::invalid_argument, "it was given an empty ref");
    else if (const Data* entry = find_data(token))
        fail(pass, ErrorCode::unsuitable_access, "'{}' is read-only", entry->buffer->name);
    else
        fail(pass, ErrorCode::foreign_handle, "it was given a ref from another frame or device");
}

PassRecord& Declaration::add_pass(std::string_view name, PassKind kind, Queue furthest_queue) {
    if (passes.size() == records_.size()) records_.emplace_back();
    PassRecord& pass = records_[passes.size()];
    passes.push_back(&pass);
    pass.reset(count_of(passes));
    pass.shape.name = add_name(name);
    pass.shape.kind = kind;
    pass.shape.furthest_queue = furthest_queue;
    return pass;
}

PassRecord& Declaration::add_pass(std::string_view verb, Name subject, PassKind kind, Queue furthest_queue) {
    PassRecord& pass = add_pass(verb, kind, furthest_queue);
    std::byte* const rest = names_.extend(subject.size); // First, since it may move the subject.
    std::memcpy(rest, text(subject).data(), subject.size);
    pass.shape.name.size += subject.size;
    return pass;
}

LocalUse Declaration::find_or_push_use(PassRecord& pass, UseShape use) {
    PartLinks& links = part_links_[use.part];
    // If no pass this new has used the part, there is nothing to find.
    const auto found = links.newest_user < pass.serial ? pass.uses.end() : std::ranges::find(pass.uses, use);
    const LocalUse id{static_cast<std::uint32_t>(found - pass.uses.begin())};
    if (found == pass.uses.end()) {
        pass.uses.emplace_back() = use;
        if (plan::writes(use.effect) && !pass.shape.is_edge) note_written(parts[use.part], use.effect);
    }
    if (links.newest_user <= pass.serial) links = {links.older_part, pass.serial, id};
    return id;
}

void Declaration::add_callback(PassRecord& pass, const CallbackType& type, void* callback) {
    void* object = callback_memory_.allocate(type.size, type.alignment);
    type.move(object, callback);
    pass.put(record::Callback{count_of(callbacks)});
    callbacks.push_back({&type, object});
    pass.has_callback = true;
    // It may bind anything.
    pass.program = nullptr;
    pass.indices = {};
}

bool Declaration::check_program(const PassRecord& pass, const Program* program) {
    if (program != nullptr && &program->store == &store_) return true;
    if (program == nullptr)
        fail(pass, ErrorCode::invalid_argument, "it was given an empty pipeline");
    else
        fail(pass, ErrorCode::foreign_handle, "pipeline '{}' belongs to another device", program->name);
    return false;
}

} // namespace detail

Frame::~Frame() {
    if (declaration_) std::ignore = declaration_->close(std::nullopt);
}

void Frame::fail(Error error) {
    declaration_->fail(std::move(error));
}

} // namespace weft
