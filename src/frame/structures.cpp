// Declaring builds of acceleration structures, and traces.
#include "frame/declaration.hpp"

#include <weft/ray_tracing.hpp>

namespace weft {
namespace detail {

struct StructureState final : Participant {
    struct Contents {
        std::shared_ptr<BufferState> storage; ///< Null until it is built.
        bool of_instances = false;
        VkBuildAccelerationStructureFlagsKHR flags = 0;
        std::vector<record::GeometryLayout> layouts;
        std::vector<std::shared_ptr<BufferState>> geometry; ///< That its instances point to.
    };

    Contents built;    ///< By the frames submitted so far.
    Contents declared; ///< By the open frame, if `building`.
    bool building = false;

    [[nodiscard]] const Contents& newest() const { return building ? declared : built; }

    Result<> frame_ended(const Declaration&, std::optional<std::uint64_t> done_at) override {
        if (done_at) std::swap(built, declared);
        declared.storage.reset();
        declared.geometry.clear();
        building = false;
        return {};
    }
};

namespace {

Ref import_structure(Declaration& frame, BufferState& storage) {
    ResourceShape shape = shape_of(storage);
    shape.is_structure = true;
    return frame.add_import(storage, shape);
}

Result<std::shared_ptr<BufferState>> create_storage(Store& store, std::string_view name, Bytes size,
                                                    bool of_instances) {
    const BufferSpec spec{size, VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                    VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    WEFT_SET(auto storage, BufferState::create(store, name, spec, {}));
    WEFT_TRY(storage->hold_structure(structure_type(of_instances)));
    return store.share(std::move(storage));
}

/// One build pass. Geometry is added first, and then `finish` sizes the structure for it.
class Builder {
public:
    Builder(Frame& frame, const Structure& structure, std::string_view name)
        : frame_(frame), declaration_(frame.declaration()), state_(structure.state()), name_(name),
          pass_(declaration_.add_pass("build ", declaration_.add_name(name), PassKind::compute,
                                      Queue::compute)) {
        pass_.shape.stages = VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
        if (!declaration_.store().context().features().acceleration_structure.accelerationStructure)
            declaration_.fail(pass_, ErrorCode::missing_feature,
                              "it needs accelerationStructure, which the device lacks");
        if (state_->building)
            declaration_.fail(pass_, ErrorCode::conflicting_uses,
                              "the structure is built twice in one frame");
        if (!declaration_.failed()) state_->declared.layouts.clear();
    }

    void add(const Geometry& geometry) {
        const bool of_triangles = geometry.type == VK_GEOMETRY_TYPE_TRIANGLES_KHR;
        const Bytes alignment{of_triangles ? 4U : geometry.type == VK_GEOMETRY_TYPE_AABBS_KHR ? 8U : 16U};
        record::Geometry record{declaration_.use_aligned(pass_, geometry.elements, Access::build_input,
                                                         Effect::read, {}, alignment)};
        const auto elements =
            static_cast<std::uint32_t>(record.elements.range.size.count / std::max(geometry.stride, 1U));
        record.layout = {geometry.type,
                         geometry.format,
                         geometry.stride,
                         elements,
                         geometry.indices.index_bytes,
                         of_triangles ? elements / 3 : elements,
                         geometry.opaque};
        if (geometry.indices.index_bytes != 0) {
            record.indices = declaration_.use_indices(pass_, geometry.indices, Access::build_input);
            record.layout.primitives = static_cast<std::uint32_t>(record.indices.range.size.count /
                                                                  geometry.indices.index_bytes / 3);
        }
        pass_.put(record);
        if (!declaration_.failed()) state_->declared.layouts.push_back(record.layout);
    }

    void add(List<StructureInstance> instances) {
        const auto block = declaration_.failed()
                               ? std::nullopt
                               : declaration_.accept(declaration_.data_memory().allocate(
                                     Bytes{instances.size() * instance_stride}, pointer_alignment));
        if (!block) return;
        std::byte* next = block->data;
        for (const StructureInstance& instance : instances) {
            const StructureState::Contents& geometry = instance.geometry.state()->newest();
            if (!geometry.storage || geometry.of_instances ||
                &geometry.storage->store != &declaration_.store())
                return declaration_.fail(pass_, ErrorCode::invalid_argument,
                                         "an instance's geometry has not been built on this device");
            const VkAccelerationStructureInstanceKHR packed = pack(instance, geometry.storage->address);
            std::memcpy(std::exchange(next, next + instance_stride), &packed, instance_stride);
            kept_.push_back(geometry.storage);
        }
        add_instances(declaration_.add_data(
            {block->buffer, {block->offset, Bytes{instances.size() * instance_stride}}}));
    }

    void add_instances(Ref instances) {
        add(Geometry{VK_GEOMETRY_TYPE_INSTANCES_KHR, instances, instance_stride});
    }

    Pass finish(bool of_instances, const BuildOptions& options) {
        if (!declaration_.failed()) declare_build(of_instances, options);
        return {declaration_, pass_};
    }

private:
    static constexpr std::uint32_t instance_stride = sizeof(VkAccelerationStructureInstanceKHR);

    static VkAccelerationStructureInstanceKHR pack(const StructureInstance& instance,
                                                   VkDeviceAddress geometry) {
        VkAccelerationStructureInstanceKHR packed{{},
                                                  instance.custom_index & 0xFFFFFF,
                                                  instance.mask,
                                                  instance.hit_group & 0xFFFFFF,
                                                  instance.flags & 0xFF,
                                                  geometry};
        for (std::size_t row = 0; row < 3; ++row)
            for (std::size_t column = 0; column < 4; ++column)
                packed.transform.matrix[row][column] = instance.transform[column * 4 + row];
        return packed;
    }

    void declare_build(bool of_instances, const BuildOptions& options) {
        const StructureState::Contents& last = state_->built;
        StructureState::Contents& next = state_->declared;
        next.of_instances = of_instances;
        next.flags = (options.refit ? VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR : 0) |
                     (options.fast_build ? VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_BUILD_BIT_KHR
                                         : VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR);
        if (std::ranges::adjacent_find(next.layouts, std::not_equal_to{}, &record::GeometryLayout::type) !=
            next.layouts.end())
            return declaration_.fail(pass_, ErrorCode::invalid_argument,
                                     "one structure cannot hold both triangles and boxes");

        const VkAccelerationStructureBuildSizesInfoKHR sizes = measure(next);
        const bool fits = last.storage && &last.storage->store == &declaration_.store() &&
                          last.of_instances == of_instances &&
                          last.storage->size.count >= sizes.accelerationStructureSize;
        const bool refits = options.refit && fits && last.flags == next.flags && last.layouts == next.layouts;
        // One that has outgrown its storage once is likely to do so again.
        const Bytes size{sizes.accelerationStructureSize +
                         (last.storage ? sizes.accelerationStructureSize / 4 : 0)};
        next.storage =
            fits
                ? last.storage
                : declaration_.accept(create_storage(declaration_.store(), name_, size, of_instances), &pass_)
                      .value_or(nullptr);
        if (!next.storage) return;
        next.geometry = std::move(kept_);
        state_->building = true;
        declaration_.participants.push_back(state_);

        // Rounded up, so that a changing count of primitives seldom changes the frame's shape.
        const std::uint64_t scratch_size =
            std::bit_ceil(refits ? sizes.updateScratchSize : sizes.buildScratchSize);
        const Ref scratch = frame_.buffer<std::byte>("build scratch", scratch_size).ref();
        const Ref target = import_structure(declaration_, *next.storage);
        pass_.put(record::BuildStructure{
            declaration_.use_buffer(pass_, target, Access::acceleration,
                                    refits ? Effect::update : Effect::overwrite),
            declaration_.use_buffer(pass_, scratch, Access::acceleration, Effect::overwrite), next.flags,
            of_instances, refits});
        if (!of_instances) declaration_.built_geometry.push_back(PartId{target.token.part()});
    }

    [[nodiscard]] VkAccelerationStructureBuildSizesInfoKHR
    measure(const StructureState::Contents& contents) const {
        std::vector<VkAccelerationStructureGeometryKHR> geometry;
        std::vector<std::uint32_t> primitives;
        for (const record::GeometryLayout& layout : contents.layouts) {
            geometry.push_back(to_vk(layout, 0, 0));
            primitives.push_back(layout.primitives);
        }
        const VkAccelerationStructureBuildGeometryInfoKHR info =
            build_info(contents.of_instances, contents.flags, geometry);
        VkAccelerationStructureBuildSizesInfoKHR sizes{
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
        const Vulkan& vk = declaration_.store().vk();
        vk.vkGetAccelerationStructureBuildSizesKHR(vk.device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR,
                                                   &info, primitives.data(), &sizes);
        return sizes;
    }

    Frame& frame_;
    Declaration& declaration_;
    std::shared_ptr<StructureState> state_;
    std::string_view name_;
    PassRecord& pass_;
    std::vector<std::shared_ptr<BufferState>> kept_;
};

} // namespace

VkAccelerationStructureGeometryKHR to_vk(const record::GeometryLayout& layout, VkDeviceAddress elements,
                                         VkDeviceAddress indices) {
    VkAccelerationStructureGeometryKHR geometry{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, .geometryType = layout.type};
    if (layout.opaque && layout.type != VK_GEOMETRY_TYPE_INSTANCES_KHR)
        geometry.flags = VK_GEOMETRY_OPAQUE_BIT_KHR;
    if (layout.type == VK_GEOMETRY_TYPE_TRIANGLES_KHR)
        geometry.geometry.triangles = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = to_vk(layout.format),
            .vertexData = {elements},
            .vertexStride = layout.stride,
            .maxVertex = std::max(layout.elements, 1U) - 1,
            .indexType = layout.index_bytes == 0 ? VK_INDEX_TYPE_NONE_KHR : index_type(layout.index_bytes),
            .indexData = {indices}};
    else if (layout.type == VK_GEOMETRY_TYPE_AABBS_KHR)
        geometry.geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                                   nullptr,
                                   {elements},
                                   layout.stride};
    else
        geometry.geometry.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                       nullptr,
                                       VK_FALSE,
                                       {elements}};
    return geometry;
}

VkAccelerationStructureBuildGeometryInfoKHR
build_info(bool of_instances, VkBuildAccelerationStructureFlagsKHR flags,
           std::span<const VkAccelerationStructureGeometryKHR> geometry) {
    return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
            .type = structure_type(of_instances),
            .flags = flags,
            .geometryCount = count_of(geometry),
            .pGeometries = geometry.data()};
}

/// Instances point to their geometry by address, so whoever reaches them may reach any of it.
void Declaration::add_geometry_uses() {
    if (built_geometry.empty()) return;
    std::ranges::sort(built_geometry);
    const auto reaches_instances = [&](const UseShape& use) {
        return resources[parts[use.part].resource].is_structure &&
               !std::ranges::binary_search(built_geometry, use.part);
    };
    for (PassRecord* pass : passes)
        if (std::ranges::any_of(pass->uses, reaches_instances))
            for (const PartId geometry : built_geometry)
                pass->uses.push_back({geometry, Access::acceleration, Effect::read});
}

Pass add_trace(Frame& frame, Program* program, Extent size, const RootArgument& root) {
    Declaration& declaration = frame.declaration();
    PassRecord& pass = begin_dispatch(declaration, program, root);
    const std::uint32_t most =
        declaration.store().context().properties().ray_tracing.maxRayDispatchInvocationCount;
    if (std::uint64_t{size.width} * size.height > most / std::max(size.depth, 1U))
        declaration.fail(pass, ErrorCode::limit_exceeded, "the device traces at most {} rays at once", most);
    pass.put(record::Trace{program, size});
    return {declaration, pass};
}

} // namespace detail

using namespace detail;

Structure::Structure() : state_(std::make_shared<StructureState>()) {}

VkDeviceAddress Structure::address() const {
    return address_of(state_->newest().storage.get());
}

Pass build(Frame& frame, const Structure& structure, std::string_view name, List<Geometry> geometry,
           const BuildOptions& options) {
    Builder builder(frame, structure, name);
    for (const Geometry& piece : geometry) builder.add(piece);
    return builder.finish(false, options);
}

Pass build(Frame& frame, const Structure& structure, std::string_view name, List<StructureInstance> instances,
           const BuildOptions& options) {
    Builder builder(frame, structure, name);
    builder.add(instances);
    return builder.finish(true, options);
}

Pass build(Frame& frame, const Structure& structure, std::string_view name,
           BufferRef<VkAccelerationStructureInstanceKHR> instances, const BuildOptions& options) {
    Builder builder(frame, structure, name);
    builder.add_instances(instances.ref());
    return builder.finish(true, options);
}

StructureRef import(Frame& frame, const Structure& structure) {
    Declaration& declaration = frame.declaration();
    BufferState* storage = structure.state()->newest().storage.get();
    if (storage == nullptr)
        frame.fail({ErrorCode::unwritten_read, "a structure was imported that no frame has built"});
    return StructureRef(may_import(declaration, storage) ? import_structure(declaration, *storage)
                                                         : declaration.broken_ref());
}

} // namespace weft
