// Visits the members of a plain struct, through structured bindings.
#pragma once

namespace weft::detail {

// clang-format off
#define WEFT_EACH_1(F) F(1)
#define WEFT_EACH_2(F) WEFT_EACH_1(F), F(2)
#define WEFT_EACH_3(F) WEFT_EACH_2(F), F(3)
#define WEFT_EACH_4(F) WEFT_EACH_3(F), F(4)
#define WEFT_EACH_5(F) WEFT_EACH_4(F), F(5)
#define WEFT_EACH_6(F) WEFT_EACH_5(F), F(6)
#define WEFT_EACH_7(F) WEFT_EACH_6(F), F(7)
#define WEFT_EACH_8(F) WEFT_EACH_7(F), F(8)
#define WEFT_EACH_9(F) WEFT_EACH_8(F), F(9)
#define WEFT_EACH_10(F) WEFT_EACH_9(F), F(10)
#define WEFT_EACH_11(F) WEFT_EACH_10(F), F(11)
#define WEFT_EACH_12(F) WEFT_EACH_11(F), F(12)
#define WEFT_EACH_13(F) WEFT_EACH_12(F), F(13)
#define WEFT_EACH_14(F) WEFT_EACH_13(F), F(14)
#define WEFT_EACH_15(F) WEFT_EACH_14(F), F(15)
#define WEFT_EACH_16(F) WEFT_EACH_15(F), F(16)
#define WEFT_EACH_17(F) WEFT_EACH_16(F), F(17)
#define WEFT_EACH_18(F) WEFT_EACH_17(F), F(18)
#define WEFT_EACH_19(F) WEFT_EACH_18(F), F(19)
#define WEFT_EACH_20(F) WEFT_EACH_19(F), F(20)
#define WEFT_EACH_21(F) WEFT_EACH_20(F), F(21)
#define WEFT_EACH_22(F) WEFT_EACH_21(F), F(22)
#define WEFT_EACH_23(F) WEFT_EACH_22(F), F(23)
#define WEFT_EACH_24(F) WEFT_EACH_23(F), F(24)
#define WEFT_EACH_25(F) WEFT_EACH_24(F), F(25)
#define WEFT_EACH_26(F) WEFT_EACH_25(F), F(26)
#define WEFT_EACH_27(F) WEFT_EACH_26(F), F(27)
#define WEFT_EACH_28(F) WEFT_EACH_27(F), F(28)
#define WEFT_EACH_29(F) WEFT_EACH_28(F), F(29)
#define WEFT_EACH_30(F) WEFT_EACH_29(F), F(30)
#define WEFT_EACH_31(F) WEFT_EACH_30(F), F(31)
#define WEFT_EACH_32(F) WEFT_EACH_31(F), F(32)
#define WEFT_BRACES(n) {}
#define WEFT_MEMBER(n) member_##n

// A pair of braces initialises exactly one member, even an array, so the most that compile count them.
#define WEFT_CASE(count) \
    else if constexpr (requires { T{WEFT_EACH_##count(WEFT_BRACES)}; }) { \
        const auto& [WEFT_EACH_##count(WEFT_MEMBER)] = object; \
        visit(WEFT_EACH_##count(WEFT_MEMBER)); \
    }

/// Calls `visit(members...)`.
template <class T, class Visit>
void visit_members(const T& object, const Visit& visit) { // NOLINT(readability-function-cognitive-complexity)
    if constexpr (requires { T{WEFT_EACH_32(WEFT_BRACES), {}}; }) {
        static_assert(false, "a struct that a shader reads has at most 32 members: nest some in another");
    }
    WEFT_CASE(32) WEFT_CASE(31) WEFT_CASE(30) WEFT_CASE(29)
    WEFT_CASE(28) WEFT_CASE(27) WEFT_CASE(26) WEFT_CASE(25)
    WEFT_CASE(24) WEFT_CASE(23) WEFT_CASE(22) WEFT_CASE(21)
    WEFT_CASE(20) WEFT_CASE(19) WEFT_CASE(18) WEFT_CASE(17)
    WEFT_CASE(16) WEFT_CASE(15) WEFT_CASE(14) WEFT_CASE(13)
    WEFT_CASE(12) WEFT_CASE(11) WEFT_CASE(10) WEFT_CASE(9)
    WEFT_CASE(8) WEFT_CASE(7) WEFT_CASE(6) WEFT_CASE(5)
    WEFT_CASE(4) WEFT_CASE(3) WEFT_CASE(2) WEFT_CASE(1)
}
// clang-format on

#undef WEFT_CASE
#undef WEFT_MEMBER
#undef WEFT_BRACES

} // namespace weft::detail
