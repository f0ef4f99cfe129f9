#include "capture/json.hpp"

#include "base/fail.hpp"

#include <weft/capture.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace weft::capture::json {
namespace {

using Json = nlohmann::json;
using Visitor = std::function<Result<>(const Record&)>;

bool is_plain(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

std::size_t index_of(const Shape& shape, std::string_view key) {
    return static_cast<std::size_t>(std::ranges::find(shape.fields, key, &Field::key) - shape.fields.begin());
}

/// Receives the parser's events. Returning false stops it.
class Reader {
public:
    Reader(const Shape& root, Visitor visitor, bool stop_at_first_field = false)
        : root_(root), visitor_(std::move(visitor)), stop_at_first_field_(stop_at_first_field) {}

    Result<> read(std::string_view text) {
        Json::sax_parse(text, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        return std::move(result_);
    }

    bool null() { return scalar({}); }
    bool boolean(bool value) { return scalar({Type::boolean, value ? 1U : 0U}); }
    bool number_unsigned(std::uint64_t value) { return scalar({Type::whole_number, value}); }
    bool number_integer(std::int64_t value) { return scalar({Type::other_number, 0, std::to_string(value)}); }
    bool number_float(double value, const std::string& text) {
        const bool whole = value >= 0 && value <= 0x1p53 && std::trunc(value) == value;
        return whole ? number_unsigned(static_cast<std::uint64_t>(value))
                     : scalar({Type::other_number, 0, text});
    }
    bool string(std::string& text) { return scalar({Type::text, 0, std::move(text)}); }
    bool binary(Json::binary_t&) { return false; }

    bool start_object(std::size_t) {
        if (!descend()) return false;
        if (depth_ == 1) return open(root_);
        if (const Field* field = current_field(); field && field->shape && field->repeated == in_list())
            return open(*field->shape);
        return skip(Type::object);
    }

    bool key(const std::string& key) {
        if (skipped_ > 0) return true;
        Object& object = top();
        object.field = index_of(*object.record.shape, key);
        if (current_field() && object.value().type != Type::absent)
            return refuse(fail(ErrorCode::invalid_file, "\"{}\" appears twice", key));
        return true;
    }

    bool end_object() {
        --depth_;
        if (skipped_ > 0) return end_skipped();
        if (Result<> visited = visitor_(top().record); !visited) return refuse(std::move(visited));
        if (--open_ == 0) return true;
        if (in_list())
            ++top().element;
        else
            top().value().type = Type::object;
        return true;
    }

    bool start_array(std::size_t) {
        if (!descend()) return false;
        const Field* field = current_field();
        if (!field || in_list() || (field->shape && !field->repeated)) return skip(Type::list);
        top().value().type = Type::list;
        top().in_list = true;
        top().element = 0;
        return true;
    }

    bool end_array() {
        --depth_;
        if (skipped_ > 0) return end_skipped();
        top().in_list = false;
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
        std::string_view message = error.what();
        message = message.substr(0, message.find("; last read")).substr(message.find("] ") + 2, 200);
        result_ = fail(ErrorCode::invalid_file, "not valid JSON: {}", message);
        return false;
    }

private:
    struct Object {
        Record record{};
        std::size_t field = 0;
        bool in_list = false;
        std::size_t element = 0;

        Value& value() { return record.values[field]; }
    };

    Object& top() { return objects_[open_ - 1]; }
    bool in_list() { return top().in_list; }

    /// Null while inside something that does not matter.
    const Field* current_field() {
        if (open_ == 0 || skipped_ > 0) return nullptr;
        const std::span<const Field> fields = top().record.shape->fields;
        return top().field < fields.size() ? &fields[top().field] : nullptr;
    }

    bool descend() {
        return ++depth_ <= limits::nesting ||
               refuse(fail(ErrorCode::limit_exceeded, "nesting is deeper than the limit of {}",
                           limits::nesting));
    }

    bool open(const Shape& shape) {
        if (open_ == objects_.size()) objects_.emplace_back();
        Object& object = objects_[open_++];
        object.record.shape = &shape;
        object.record.values.clear();
        object.record.values.resize(shape.fields.size());
        return true;
    }

    bool skip(Type type) {
        const bool accepted = scalar({type});
        ++skipped_;
        return accepted;
    }

    bool end_skipped() {
        --skipped_;
        return true;
    }

    bool scalar(Value value) {
        if (open_ == 0) return refuse(fail(ErrorCode::invalid_file, "the file must hold one JSON object"));
        const Field* field = current_field();
        if (!field) return true;
        if (field->shape && (value.type != Type::absent || in_list()))
            return refuse(fail(ErrorCode::invalid_file, "\"{}\" must be {}", field->key,
                               field->repeated ? "a list of objects" : "an object"));
        if (!in_list())
            top().value() = std::move(value);
        else if (std::vector<Value>& items = top().value().items; items.size() <= max_items)
            items.push_back(std::move(value));
        if (!stop_at_first_field_) return true;
        result_ = visitor_(top().record);
        return false;
    }

    bool refuse(Result<> failure) {
        if (const std::string where = place(); !where.empty())
            failure.error().message.insert(0, where + ": ");
        result_ = std::move(failure);
        return false;
    }

    [[nodiscard]] std::string place() const {
        std::string place;
        for (std::size_t level = 1; level < open_; ++level) {
            const Object& outer = objects_[level - 1];
            place.append(level > 1 ? ", " : "").append(outer.record.shape->fields[outer.field].key);
            if (outer.in_list) place += std::format("[{}]", outer.element);
            const Record& record = objects_[level].record;
            if (const std::size_t name = index_of(*record.shape, "name");
                name < record.values.size() && record.values[name].type == Type::text)
                place += " " + quote(std::string_view(record.values[name].text).substr(0, 80));
        }
        return place;
    }

    const Shape& root_;
    Visitor visitor_;
    bool stop_at_first_field_;
    std::vector<Object> objects_; ///< The first `open_` are open; the rest keep their storage.
    std::size_t open_ = 0;
    std::size_t depth_ = 0;
    std::size_t skipped_ = 0; ///< Open lists and objects that do not matter.
    Result<> result_;
};

} // namespace

std::string quote(std::string_view text) {
    if (is_plain(text)) return std::string("\"").append(text).append("\"");
    return Json(text).dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) {
    return is_plain(text) ? std::string(text) : peek("{\"\":" + quote(text) + "}", "").text;
}

const Value& Record::operator[](std::string_view key) const {
    return values[index_of(*shape, key)];
}

Result<> visit(std::string_view text, const Shape& root, const Visitor& visitor) {
    return Reader(root, visitor).read(text);
}

Value peek(std::string_view text, std::string_view key) {
    const std::array fields{Field{key}};
    const Shape shape{fields};
    Value found;
    const auto keep = [&](const Record& record) -> Result<> {
        found = {record[key].type, record[key].number, record[key].text};
        return {};
    };
    return Reader(shape, keep, /*stop_at_first_field=*/true).read(text) ? std::move(found) : Value{};
}

} // namespace weft::capture::json
