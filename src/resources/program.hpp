// The shaders of a pipeline, and the Vulkan pipelines made from them.
#pragma once

#include "base/first_few.hpp"
#include "resources/buffer_state.hpp"

#include <weft/pipeline.hpp>

#include <cstring>

namespace weft::detail {

/// Quicker than `==`, which goes member by member; it is asked at every draw.
[[nodiscard]] inline bool same_bits(const DrawState& a, const DrawState& b) {
    static_assert(sizeof(DrawState) == 116, "its members must leave no padding");
    // NOLINTNEXTLINE(bugprone-*-memory-*): it is plain numbers, and a false "differs" only sets state again.
    return std::memcmp(&a, &b, sizeof a) == 0;
}

/// A shader that has been checked against its root and the device.
struct Stage {
    using Module = Owned<VkShaderModule, &Vulkan::vkDestroyShaderModule>;

    std::string name;
    std::string set;
    std::string entry;
    VkShaderStageFlagBits bit{};
    Extent local_size{};
    Module module;

    [[nodiscard]] bool is_replaced_by(const Shader& shader) const {
        return name == shader.name && (shader.set.empty() || set == shader.set);
    }
};

/// All that tells one Vulkan pipeline of a program from another.
struct VariantKey {
    TargetFormats formats{};
    DrawState fixed{}; ///< Whatever is dynamic on this device has its default value.

    bool operator==(const VariantKey&) const = default;
};

/// The miss shaders, then the hit groups, then the generating shader. Empty unless the program traces rays.
struct RayGroups {
    std::vector<VkRayTracingShaderGroupCreateInfoKHR> all{};
    std::uint32_t misses = 0;
    std::uint32_t max_depth = 0;
};

/// What a program's present shaders have been compiled to. Replacing a shader makes a new one.
class Build : public Retirable {
public:
    Uid uid{};
    Extent local_size{}; ///< Of the first stage: compute, task or mesh.
    std::vector<std::shared_ptr<const Stage>> stages;
    OwnedPipeline pipeline; ///< Unless it is for graphics.
    std::unique_ptr<BufferState> binding_table;
    std::array<VkStridedDeviceAddressRegionKHR, 4> binding_regions{}; ///< As `vkCmdTraceRaysKHR` takes them.

    std::mutex mutex;
    std::deque<std::pair<VariantKey, OwnedPipeline>> variants;
    FirstFew<std::pair<VariantKey, OwnedPipeline>> first_variants;
};

class Program : public Retirable {
public:
    struct Source {
        const Shader& shader;
        VkShaderStageFlagBits stage;
    };

    [[nodiscard]] static Result<std::unique_ptr<Program>> create(Store& store,
                                                                 std::span<const Source> sources,
                                                                 List<Constant> constants, const Layout& root,
                                                                 RayGroups rays = {});
    Program(Store& owner, std::span<const Source> sources, List<Constant> constants, const Layout& layout);
    ~Program() override;

    /// Null if none of its shaders has that name.
    [[nodiscard]] Result<std::unique_ptr<Build>> build_with(const Shader& replacement) const;
    void replace(std::unique_ptr<Build> build);

    /// Thread-safe.
    [[nodiscard]] Result<VkPipeline> variant(const VariantKey& key) const;
    [[nodiscard]] const Build& build() const { return *build_; }

    [[nodiscard]] bool uses_meshes() const { return (stages & VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT) != 0; }

    Store& store;
    const Layout& root;
    const std::string name; ///< Its last shader's, without the extension.
    const VkPipelineStageFlags2 stages;
    const Extent most_groups; ///< In one dispatch, or one draw of mesh tasks.

private:
    [[nodiscard]] Result<std::shared_ptr<const Stage>> load(const Source& source) const;
    [[nodiscard]] Result<std::unique_ptr<Build>> link(std::vector<std::shared_ptr<const Stage>> loaded) const;
    [[nodiscard]] std::vector<VkPipelineShaderStageCreateInfo> stage_infos(const Build& build) const;

    RayGroups rays_;
    std::vector<Constant> constants_;
    std::vector<VkSpecializationMapEntry> constant_entries_;
    VkSpecializationInfo specialisation_{};
    std::unique_ptr<Build> build_;
};

} // namespace weft::detail
