// Puts hooks between Weft and Vulkan, through `DeviceOptions::loader`.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>

namespace weft::app {

/// `Hooks::wrap(name, real)` gives the function that Weft is to call in place of `real`.
template <class Hooks>
struct Seam {
    static PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
        return wrap(name, vkGetDeviceProcAddr(device, name));
    }
    static PFN_vkVoidFunction VKAPI_CALL loader(VkInstance instance, const char* name) {
        if (name == std::string_view("vkGetDeviceProcAddr"))
            return reinterpret_cast<PFN_vkVoidFunction>(device_function);
        return wrap(name, vkGetInstanceProcAddr(instance, name));
    }

private:
    static PFN_vkVoidFunction wrap(const char* name, PFN_vkVoidFunction real) {
        return real != nullptr ? Hooks::wrap(name, real) : nullptr;
    }
};

/// Has calls go to `Handler::call(real, arguments...)`. `Tag` tells apart functions of one signature.
template <class Handler, int Tag, class Pointer>
struct Hook;

template <class Handler, int Tag, class Return, class... Arguments>
struct Hook<Handler, Tag, Return(VKAPI_PTR*)(Arguments...)> {
    static PFN_vkVoidFunction over(PFN_vkVoidFunction function) {
        real = reinterpret_cast<decltype(real)>(function);
        return reinterpret_cast<PFN_vkVoidFunction>(call);
    }

private:
    static Return VKAPI_CALL call(Arguments... arguments) { return Handler::call(real, arguments...); }

    static inline Return(VKAPI_PTR* real)(Arguments...) = nullptr;
};

/// For a `wrap(name, real)`; one to a line.
#define WEFT_HOOK(Handler, function) \
    if (name == #function) return ::weft::app::Hook<Handler, __LINE__, PFN_##function>::over(real)

} // namespace weft::app
