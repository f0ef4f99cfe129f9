#include "mix_frame.hpp"

#include "live_shaders.hpp"

#include <algorithm>

namespace weft::app {
namespace {

using Words = BufferRef<std::uint32_t>;

constexpr std::uint32_t elements_per_thread = 4;
constexpr std::uint32_t most_threads = 1U << 18;
constexpr std::uint32_t most_dots = 256;
/// Any texel may start at a multiple of this many words.
constexpr std::size_t texel_words = 4;

std::uint32_t scramble(std::uint32_t state, std::uint32_t value) {
    state = (state * 31 + value + 1) * 0x9E3779B1U;
    state = (state ^ state >> 15) * 0x85EBCA6BU;
    return state ^ state >> 13;
}

/// Data that is one typed field, through which a pass declares its use of `ref`.
template <class T>
BufferRef<uvec2> field_for(Frame& frame, Effect effect, const auto& ref) {
    const auto data = [&]<Effect E> { return frame.data(std::array{Field<E, T>(ref)}).template as<uvec2>(); };
    if (effect == Effect::read) return data.template operator()<Effect::read>();
    if (effect == Effect::write) return data.template operator()<Effect::write>();
    if (effect == Effect::overwrite) return data.template operator()<Effect::overwrite>();
    return data.template operator()<Effect::update>();
}

template <class T>
BufferRef<uvec2> texture_for(Frame& frame, ImageRef image) {
    return frame.data(std::array{Read<T>(image)}).template as<uvec2>();
}

/// What one copy reaches: a range of a buffer, or one mip.
struct Piece {
    Words words{};
    ImageRef image{};
    Box box{};
    std::size_t size = 0; ///< In words.
};

class PassMixer {
public:
    PassMixer(Frame& frame, const Script& script, plan::PassId id, const LiveResources& resources,
              const MixSettings& settings)
        : frame_(frame), script_(script), id_(std::to_underlying(id)), pass_(script.description.passes[id]),
          uses_(script.uses[id]), resources_(resources), settings_(settings),
          seed_(scramble(id_, settings.frame_number)) {}

    void dispatch(const MixPipelines& pipelines) {
        const MixRoot root = make_root();
        const auto arguments = std::ranges::find(uses_, Role::arguments, &ScriptUse::role);
        const Grid grid = threads(std::min(largest_ / elements_per_thread + 1, most_threads));
        finish(arguments == uses_.end()
                   ? frame_.dispatch(pipelines.compute, grid, root)
                   : frame_.dispatch(pipelines.compute, resources_.words(*arguments).as<GroupArguments>(),
                                     root));
    }

    void draw(const MixPipelines& pipelines) {
        MixRoot root = make_root();
        TargetList list;
        for (const ScriptUse& use : uses_)
            if (use.role == Role::target && keeps_contents(use)) root.leaves_gaps = 1;
        for (const ScriptUse& use : uses_) {
            if (use.role != Role::target) continue;
            const ImageRef image = resources_.image(use);
            list.add(use.access, {image, start_of(use, root.leaves_gaps != 0), clear_value(id_)});
            root.width = image.extent().width;
            root.height = image.extent().height;
        }
        const RasterPass pass =
            frame_.raster(pass_.name, list.targets()).draw(pipelines.cover, vertices(3), root);
        for (const ScriptUse& use : uses_) {
            if (use.role != Role::arguments && use.role != Role::indices) continue;
            const Words words = resources_.words(use);
            const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(words.size(), most_dots));
            if (use.role == Role::arguments)
                pass.draw(pipelines.dots, indirect(words.as<DrawArguments>().slice(0, 1)), root);
            else
                pass.draw(pipelines.dots, {.indices = words, .count = count}, root);
        }
        finish(pass);
    }

    /// A pass of the library makes one copy, so the inputs are gathered in a buffer and the outputs are
    /// copied from there.
    void copy() {
        std::vector<Piece> inputs;
        std::vector<Piece> outputs;
        const bool has_inputs = std::ranges::contains(uses_, Role::input, &ScriptUse::role);
        for (const ScriptUse& use : uses_) {
            if (use.role == Role::input) add_pieces(use, inputs);
            if (use.role == Role::output && !set_directly(use, has_inputs)) add_pieces(use, outputs);
        }
        if (!inputs.empty() || !outputs.empty()) copy_through_buffer(inputs, outputs);
        if (std::ranges::contains(uses_, Role::declared, &ScriptUse::role))
            finish(frame_.callback(pass_.name, [](Recorder&) {}, PassKind::transfer));
    }

private:
    static bool keeps_contents(const ScriptUse& use) {
        return use.has_contents && use.effect != Effect::overwrite;
    }

    /// Exact in every format, so that a driver's fast and slow ways to clear cannot round differently.
    static ClearValue clear_value(std::uint32_t seed) {
        const std::uint32_t bits = scramble(seed, 0);
        const auto channel = [bits](int index) { return static_cast<double>(bits >> index & 1); };
        return {.color = {channel(0), channel(1), channel(2), channel(3)},
                .depth = static_cast<float>(bits >> 24) / 256};
    }

    [[nodiscard]] Attachment::Start start_of(const ScriptUse& use, bool leaves_gaps) const {
        using enum Attachment::Start;
        if (keeps_contents(use)) return use.effect == Effect::read ? read_only : keep;
        const bool covered = !leaves_gaps && use.layers.count == 1 &&
                             !std::ranges::contains(uses_, Access::depth, &ScriptUse::access);
        return covered && id_ % 2 == 0 ? discard : clear;
    }

    /// One pass in three is slow at each point, by a time that differs from frame to frame.
    [[nodiscard]] std::uint32_t delay(std::uint32_t point) const {
        const std::uint32_t bits = scramble(seed_, point);
        return bits % 3 == 0 ? (bits >> 8) % (settings_.longest_delay + 1) : 0;
    }

    MixRoot make_root() {
        std::vector<Operand> inputs;
        std::vector<Operand> outputs;
        for (const ScriptUse& use : uses_)
            if (use.role == Role::input || use.role == Role::output)
                add_operands(use, use.role == Role::input ? inputs : outputs);
        return {.inputs = frame_.data(inputs),
                .outputs = frame_.data(outputs),
                .witness = std::bit_cast<uvec2>(settings_.witnesses + sizeof(std::uint32_t) * id_),
                .input_count = static_cast<std::uint32_t>(inputs.size()),
                .output_count = static_cast<std::uint32_t>(outputs.size()),
                .seed = seed_,
                .delay_before_reading = delay(0),
                .delay_before_writing = delay(1)};
    }

    void add_operands(const ScriptUse& use, std::vector<Operand>& operands) {
        const std::uint32_t flags = (keeps_contents(use) ? output_sparse : 0) |
                                    (use.has_contents && use.effect == Effect::update ? output_updates : 0) |
                                    (script_.holds_arguments[use.resource] ? output_arguments : 0);
        const auto add = [&](BufferRef<uvec2> field, std::uint32_t kind, Extent extent,
                             std::uint32_t mip = 0) {
            const std::uint32_t count = extent.width * extent.height * extent.depth;
            operands.push_back({field, kind, use.is_image ? ~0U : 0U, flags, count, extent.width,
                                extent.height, static_cast<int>(mip)});
            largest_ = std::max(largest_, count);
        };
        if (!use.is_image) {
            const Words words = resources_.words(use);
            return add(field_for<std::uint32_t>(frame_, use.effect, words), operand_words,
                       {static_cast<std::uint32_t>(words.size())});
        }

        const ImageRef image = resources_.image(use);
        const ImageInfo info = image.info();
        for (std::uint32_t mip = 0; mip < info.mips; ++mip) {
            Extent extent = mip_extent(info.extent, mip);
            extent.depth *= info.samples > 1 ? info.samples : info.layers;
            if (info.samples > 1)
                for (std::uint32_t layer = 0; layer < info.layers; ++layer)
                    add(texture_for<texture2DMS>(frame_, image.layer(layer)), operand_multisampled, extent);
            else if (use.access == Access::sampled && info.volume)
                add(texture_for<texture3D>(frame_, image), operand_volume_texture, extent, mip);
            else if (use.access == Access::sampled)
                add(texture_for<texture2DArray>(frame_, image), operand_texture, extent, mip);
            else if (info.volume)
                add(field_for<image3D>(frame_, use.effect, image.mip(mip)), operand_volume_image, extent);
            else
                add(field_for<image2DArray>(frame_, use.effect, image.mip(mip)), operand_image, extent);
        }
    }

    /// Part of a command, so one pass in four has to be recorded again in every frame.
    [[nodiscard]] std::uint32_t constant() const { return id_ % 4 == 0 ? seed_ : scramble(id_, 0); }

    /// Fills or clears an output that has nothing to be copied from, or cannot take just any bits.
    bool set_directly(const ScriptUse& use, bool has_inputs) {
        if (!use.is_image) {
            const bool arguments = script_.holds_arguments[use.resource];
            if (!arguments && (has_inputs || keeps_contents(use))) return false;
            place(frame_.fill(resources_.words(use), arguments ? 2 + constant() % 4 : constant()),
                  pass_.queue);
            return true;
        }
        const ImageRef image = resources_.image(use);
        const bool plain = !is_depth_stencil(image.info().format) && image.info().samples == 1;
        if (plain && (has_inputs || keeps_contents(use) || pass_.queue == Queue::transfer)) return false;
        place(frame_.clear(image, clear_value(constant())), plain ? pass_.queue : Queue::graphics);
        return true;
    }

    void add_pieces(const ScriptUse& use, std::vector<Piece>& pieces) const {
        const std::uint32_t share = use.role == Role::output && keeps_contents(use) ? 2 : 1;
        if (!use.is_image) {
            const Words words = resources_.words(use);
            const std::size_t size = (words.size() + share - 1) / share;
            return pieces.push_back({.words = words.slice(0, size), .size = size});
        }
        for (std::uint32_t mip = 0; mip < use.mips.count; ++mip) {
            const ImageRef image = resources_.image(use).mip(mip);
            Extent extent = image.extent();
            extent.width = (extent.width + share - 1) / share;
            const Bytes size = packed_size(image.info().format, extent) * use.layers.count;
            pieces.push_back({.image = image, .box = {.extent = extent}, .size = (size.count + 3) / 4});
        }
    }

    void copy_through_buffer(std::span<const Piece> inputs, std::span<const Piece> outputs) {
        const auto room = [](const Piece& piece) {
            return (piece.size + texel_words - 1) / texel_words * texel_words;
        };
        std::size_t size = 0;
        for (const Piece& piece : inputs) size += room(piece);
        for (const Piece& piece : outputs) size = std::max(size, room(piece));
        const Words gathered = frame_.buffer<std::uint32_t>(pass_.name, size);
        place(frame_.fill(gathered, constant()), pass_.queue);

        std::size_t first = 0;
        for (const Piece& piece : inputs) {
            const Words to = gathered.slice(std::exchange(first, first + room(piece)), piece.size);
            place(piece.image ? frame_.copy(piece.image, to, piece.box) : frame_.copy(piece.words, to),
                  pass_.queue);
        }
        std::uint32_t bits = id_;
        for (const Piece& piece : outputs) {
            bits = scramble(bits, 0);
            const Words from =
                gathered.slice(bits % (size - piece.size + 1) / texel_words * texel_words, piece.size);
            place(piece.image ? frame_.copy(from, piece.image, piece.box) : frame_.copy(from, piece.words),
                  pass_.queue);
        }
    }

    void place(const auto& pass, Queue queue) const {
        pass.name(pass_.name);
        if (pass_.keep) pass.keep();
        if (settings_.gate)
            pass.uses(settings_.gate, Access::any, Effect::update);
        else
            pass.on(queue);
    }

    /// Declares in full the uses that commands make only in part, or not at all.
    void finish(const auto& pass) const {
        place(pass, pass_.queue);
        for (const ScriptUse& use : uses_)
            if (use.role == Role::declared || use.role == Role::arguments) resources_.declare_use(pass, use);
    }

    Frame& frame_;
    const Script& script_;
    std::uint32_t id_;
    const plan::Pass& pass_;
    std::span<const ScriptUse> uses_;
    const LiveResources& resources_;
    const MixSettings& settings_;
    std::uint32_t seed_;
    std::uint32_t largest_ = 0; ///< Of the operands' counts.
};

} // namespace

Result<MixPipelines> MixPipelines::create(const Device& device) {
    using namespace live_shaders;
    MixPipelines made;
    // Imported depth starts as zeros, and some fragments should pass against it.
    DrawState state{.depth_test = Compare::greater_equal};
    WEFT_SET(made.compute, device.compute<MixRoot>(mix_comp));
    WEFT_SET(made.cover,
             device.graphics<MixRoot>({.vertex = mix_vert, .fragment = mix_frag, .state = state}));
    state.topology = Topology::points;
    WEFT_SET(made.dots,
             device.graphics<MixRoot>({.vertex = dots_vert, .fragment = dots_frag, .state = state}));
    return made;
}

void declare_mixing(Frame& frame, const Script& script, Range passes, const LiveResources& resources,
                    const MixPipelines& pipelines, const MixSettings& settings) {
    for (std::uint32_t index = passes.first; index < passes.end(); ++index) {
        const plan::PassId id{index};
        PassMixer mixer(frame, script, id, resources, settings);
        switch (script.description.passes[id].kind) {
        case PassKind::compute: mixer.dispatch(pipelines); break;
        case PassKind::raster: mixer.draw(pipelines); break;
        case PassKind::transfer: mixer.copy(); break;
        }
    }
}

} // namespace weft::app
