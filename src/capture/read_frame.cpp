#include "capture/fields.hpp"

#include <weft/file.hpp>

#include <unordered_map>
#include <unordered_set>

namespace weft::capture {
namespace {

using namespace plan;
using json::Field;
using json::Record;
using json::Shape;

constexpr auto memory_fields = std::to_array<Field>({{"size"}, {"alignment"}, {"type_bits"}, {"dedicated"}});
constexpr Shape memory_shape{memory_fields};

constexpr auto resource_fields = std::to_array<Field>({{"name"},
                                                       {"kind"},
                                                       {"imported"},
                                                       {"size"},
                                                       {"format"},
                                                       {"extent"},
                                                       {"mips"},
                                                       {"layers"},
                                                       {"samples"},
                                                       {"memory", &memory_shape}});
constexpr Shape resource_shape{resource_fields};

constexpr auto use_fields = std::to_array<Field>(
    {{"resource"}, {"access"}, {"via"}, {"reads"}, {"stages"}, {"mips"}, {"layers"}, {"bytes"}});
constexpr Shape use_shape{use_fields};

constexpr auto pass_fields = std::to_array<Field>({{"name"},
                                                   {"kind"},
                                                   {"queue"},
                                                   {"keep"},
                                                   {"own_rendering"},
                                                   {"waits"},
                                                   {"signals"},
                                                   {"uses", &use_shape, true}});
constexpr Shape pass_shape{pass_fields};

constexpr auto frame_fields = std::to_array<Field>({{"version"},
                                                    {"name"},
                                                    {"bufferImageGranularity"},
                                                    {"maxMemoryAllocationSize"},
                                                    {"resources", &resource_shape, true},
                                                    {"passes", &pass_shape, true}});
constexpr Shape frame_shape{frame_fields};
constexpr Shape passes_only_shape{std::span(frame_fields).last(1)};

constexpr std::uint64_t largest_size = limits::resource_size.count;
constexpr std::uint64_t largest_alignment = (1_GiB).count;
constexpr std::uint32_t most_layers = 65536;

/// Stands for the default until the pass's kind is known, which may come after its uses.
constexpr VkPipelineStageFlags2 stages_not_given = ~0ULL;

Result<> check_version(const json::Value& version) {
    if (version.type == json::Type::absent) return {};
    if (version.type != json::Type::whole_number || version.number == 0)
        return fail(ErrorCode::invalid_file, "\"version\" must be the number {}", file_version);
    if (version.number > file_version)
        return fail(ErrorCode::newer_version, "\"version\" is {}, but this Weft reads only up to version {}",
                    version.number, file_version);
    return {};
}

Result<> check_room(std::size_t count, std::size_t limit, std::string_view what) {
    if (count < limit) return {};
    return fail(ErrorCode::limit_exceeded, "there are more {} than the limit of {}", what, limit);
}

std::uint64_t power_of_two(Fields& fields, std::string_view key, std::uint64_t most, std::uint64_t fallback) {
    const auto value = fields.number<std::uint64_t>(key, 1, most, fallback);
    if (!std::has_single_bit(value)) fields.expected(key, "a power of two");
    return value;
}

void read_image(Fields& fields, Resource& image) {
    const std::optional<Format> format = find_format(fields.text("format"));
    if (!format) fields.expected("format", "the name of a Vulkan 1.0 format, such as R8G8B8A8_UNORM");
    image.format = format.value_or(Format::undefined);

    const auto [width, height, depth] =
        fields.numbers("extent", std::array{1U, 1U, 1U}, 1, "[width, height, depth]");
    image.extent = {width, height, depth};
    if (width == 0 || height == 0 || depth == 0) fields.expected("extent", "at least 1 in each direction");
    image.mips = fields.number("mips", 1U, full_mip_count(image.extent), 1U);
    image.layers = fields.number("layers", 1U, most_layers, 1U);
    image.samples = static_cast<std::uint32_t>(power_of_two(fields, "samples", 64, 1));

    // In floating point, where the product cannot wrap round.
    const double texels = 1.0 * width * height * depth * image.layers * image.samples;
    if (texels > largest_size || (fields.status() && estimate_memory(image).size > limits::resource_size))
        fields.refuse(fail(ErrorCode::limit_exceeded, "the image is larger than the limit of {}",
                           to_string(limits::resource_size)));
}

Range read_range(Fields& fields, std::string_view key, std::uint32_t all) {
    if (!fields.has(key)) return {0, all};
    const auto [first, count] = fields.numbers(key, std::array{0U, 1U}, 2, "[first, count]");
    return {first, count};
}

void read_ranges(Fields& fields, const Resource& resource, Use& use) {
    if (resource.kind == ResourceKind::image) {
        use.mips = read_range(fields, "mips", resource.mips);
        use.layers = read_range(fields, "layers", resource.layers);
        if (fields.has("bytes")) fields.expected("bytes", "left out for an image");
    } else if (fields.has("bytes")) {
        const auto [offset, size] =
            fields.numbers("bytes", std::array<std::uint64_t, 2>{}, 2, "[offset, size]");
        use.bytes = {{offset}, {size}};
    } else {
        use.bytes.size = resource.size;
        for (const std::string_view key : {"mips", "layers"})
            if (read_range(fields, key, 1) != Range{0, 1})
                fields.expected(key, "left out for a buffer, whose range is \"bytes\"");
    }
}

VkPipelineStageFlags2 read_stages(Fields& fields, const Use& use) {
    constexpr VkPipelineStageFlags2 shaders =
        VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT |
        VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT | VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT |
        VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT | VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT |
        VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
        VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR;
    if (!fields.has("stages")) return stages_not_given;
    const VkPipelineStageFlags2 stages = fields.flags("stages", stage_words);
    VkPipelineStageFlags2 able = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    if (use.access == Access::acceleration) able |= VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
    if (use.access != Access::acceleration || !writes(use.effect)) able |= shaders;
    if (names_stages(use.access) && (stages & ~able) != 0)
        fields.refuse(fail(ErrorCode::invalid_file, "the stages {} cannot make this access",
                           flags_json(stage_words, stages & ~able)));
    return stages;
}

class FrameReader {
public:
    Result<FrameDescription> read(std::string_view text) && {
        const auto visit = [this](const Record& record) { return add(record); };
        Result<> result = json::visit(text, frame_shape, visit);
        if (result && std::exchange(passes_postponed_, false)) {
            has_all_resources_ = true;
            result = json::visit(text, passes_only_shape, visit);
        }
        if (result) return std::move(frame_);
        // What looks like a mistake may be right in a newer version, which the file may state last.
        if (result.error().code == ErrorCode::invalid_file)
            WEFT_TRY(check_version(json::peek(text, "version")));
        return std::unexpected(std::move(result).error());
    }

private:
    Result<> add(const Record& record) {
        Fields fields(record);
        if (record.shape == &memory_shape) return add_memory(fields);
        if (record.shape == &resource_shape) return add_resource(fields);
        if (record.shape == &frame_shape) {
            WEFT_TRY(check_version(record["version"]));
            return add_head(fields);
        }
        // Uses name resources, so passes that come before those are left for a second reading.
        passes_postponed_ = frame_.resources.empty() && !has_all_resources_;
        if (passes_postponed_ || record.shape == &passes_only_shape) return {};
        return record.shape == &use_shape ? add_use(fields) : add_pass(fields);
    }

    Result<> add_head(Fields& fields) {
        if (!fields.has("passes")) fields.expected("passes", "a list of objects");
        if (fields.has("name")) frame_.name = fields.text("name");
        frame_.limits = {
            .granularity = {power_of_two(fields, "bufferImageGranularity", largest_alignment, 1)},
            .max_allocation = {fields.number<std::uint64_t>("maxMemoryAllocationSize", 1, ~0ULL, ~0ULL)},
        };
        return fields.status();
    }

    /// Belongs to the resource that ends next. Zeros are what the file leaves to the estimate.
    Result<> add_memory(Fields& fields) {
        memory_ = {
            .size = {fields.number<std::uint64_t>("size", 1, largest_size, 0)},
            .alignment = {fields.has("alignment") ? power_of_two(fields, "alignment", largest_alignment, 1)
                                                  : 0},
            .type_bits = fields.number("type_bits", 1U, ~0U, ~0U),
            .dedicated = fields.flag("dedicated"),
        };
        return fields.status();
    }

    Result<> add_resource(Fields& fields) {
        WEFT_TRY(check_room(frame_.resources.size(), limits::resources, "resources"));
        Resource resource{.name = std::string(fields.text("name")),
                          .kind = fields.word("kind", resource_kind_words),
                          .imported = fields.flag("imported")};
        if (resource.kind == ResourceKind::image)
            read_image(fields, resource);
        else
            resource.size = {fields.number<std::uint64_t>("size", 1, largest_size)};
        WEFT_TRY(fields.status());

        const MemoryNeeds estimate = resource.imported ? MemoryNeeds{} : estimate_memory(resource);
        resource.memory = std::exchange(memory_, {}).value_or(estimate);
        if (resource.memory.size == Bytes{}) resource.memory.size = estimate.size;
        if (resource.memory.alignment == Bytes{}) resource.memory.alignment = estimate.alignment;

        if (!resource_ids_.emplace(resource.name, static_cast<ResourceId>(frame_.resources.size())).second)
            return fail(ErrorCode::invalid_file, "an earlier resource has the same name");
        frame_.resources.add(std::move(resource));
        return {};
    }

    Result<> add_use(Fields& fields) {
        WEFT_TRY(check_room(frame_.uses.size(), limits::uses, "uses"));
        const std::string name(fields.text("resource"));
        const auto [route, effect] = fields.word("access", access_words);
        WEFT_TRY(fields.status());
        const auto named = resource_ids_.find(name);
        if (named == resource_ids_.end())
            return fail(ErrorCode::invalid_file, "no resource is named {}", json::quote(name));

        Use use{.resource = named->second,
                .access = fields.word("via", route_words, route),
                .effect = effect == Effect::update && !fields.flag("reads", true) ? Effect::write : effect};
        use.stages = read_stages(fields, use);
        read_ranges(fields, frame_.resources[use.resource], use);
        frame_.uses.add(use);
        return fields.status();
    }

    Result<> add_pass(Fields& fields) {
        WEFT_TRY(check_room(frame_.passes.size(), limits::passes, "passes"));
        const auto use_count = static_cast<std::uint32_t>(frame_.uses.size());
        Pass pass{.name = std::string(fields.text("name")),
                  .kind = fields.word("kind", pass_kind_words),
                  .queue = fields.word("queue", queue_words, Queue::graphics),
                  .keep = fields.flag("keep"),
                  .own_rendering = fields.flag("own_rendering"),
                  .waits = fields.flag("waits"),
                  .signals = fields.flag("signals"),
                  .first_use = next_use_,
                  .use_count = use_count - next_use_};
        WEFT_TRY(fields.status());
        if (!pass_names_.insert(pass.name).second)
            return fail(ErrorCode::invalid_file, "an earlier pass has the same name");
        for (Use& use : std::span(frame_.uses).subspan(std::exchange(next_use_, use_count)))
            if (use.stages == stages_not_given) use.stages = default_stages(pass.kind, use);
        frame_.passes.add(std::move(pass));
        return {};
    }

    FrameDescription frame_;
    std::unordered_map<std::string, ResourceId> resource_ids_;
    std::unordered_set<std::string> pass_names_;
    std::optional<MemoryNeeds> memory_;
    std::uint32_t next_use_ = 0;
    bool passes_postponed_ = false;
    bool has_all_resources_ = false;
};

} // namespace

MemoryNeeds estimate_memory(const Resource& resource) {
    if (resource.kind == ResourceKind::buffer) return {align_up(resource.size, {256}), {256}};
    Bytes size;
    for (std::uint32_t mip = 0; mip < resource.mips; ++mip)
        size += packed_size(resource.format, mip_extent(resource.extent, mip));
    return {align_up(size * resource.layers * resource.samples, 64_KiB), 64_KiB};
}

Result<FrameDescription> parse_frame(std::string_view json) {
    if (json.size() > limits::file_size.count)
        return fail(ErrorCode::limit_exceeded, "the text is larger than the limit of {}",
                    to_string(limits::file_size));
    return FrameReader().read(json);
}

Result<FrameDescription> load_frame(const std::filesystem::path& path) {
    WEFT_SET(const std::string text, read_file(path, limits::file_size));
    Result<FrameDescription> frame = parse_frame(text);
    if (!frame) frame.error().message.insert(0, path.string() + ": ");
    return frame;
}

} // namespace weft::capture
