#include <weft/file.hpp>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace weft {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = testing::TempDir() + "weft-XXXXXX";
        folder = mkdtemp(pattern.data());
        path = folder / "a";
    }
    void TearDown() override { fs::remove_all(folder); }

    fs::path folder;
    fs::path path;
};

TEST_F(Files, AreReadUpToTheLimit) {
    const std::string contents(100'000, '\0');
    ASSERT_TRUE(write_file(path, contents));
    EXPECT_EQ(read_file(path, {100'000}).value(), contents);
    EXPECT_EQ(read_file(path, {99'999}).error().code, ErrorCode::limit_exceeded);
    EXPECT_EQ(read_file("/dev/zero", 1_MiB).error().code, ErrorCode::limit_exceeded);
}

TEST_F(Files, ErrorsNameThePathAndTheCause) {
    EXPECT_EQ(read_file(path, 1_KiB).error().message,
              "cannot read '" + path.string() + "': No such file or directory");
    EXPECT_THAT(read_file(folder, 1_KiB).error().message, testing::HasSubstr("Is a directory"));
    EXPECT_THAT(write_file(folder, "x").error().message, testing::HasSubstr("Is a directory"));
    EXPECT_THAT(write_file(path / "b", "x").error().message, testing::HasSubstr("No such file"));
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    ASSERT_TRUE(write_file(path, "old"));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{8, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> written = write_file(path, "more than eight bytes");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_FALSE(written);
    EXPECT_EQ(read_file(path, 1_KiB).value(), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, LinksAndPermissionsSurviveWriting) {
    const fs::path link = folder / "link";
    fs::create_symlink("a", link);
    ASSERT_TRUE(write_file(link, "old"));
    fs::permissions(path, fs::perms::owner_all);
    ASSERT_TRUE(write_file(link, "new"));
    EXPECT_TRUE(fs::is_symlink(link));
    EXPECT_EQ(read_file(path, 1_KiB).value(), "new");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
}

TEST_F(Files, AnOpenDescriptorIsWrittenInPlace) {
    std::FILE* open = std::fopen(path.c_str(), "w+");
    ASSERT_TRUE(write_file("/dev/fd/" + std::to_string(fileno(open)), "x"));
    EXPECT_EQ(std::fgetc(open), 'x');
    std::fclose(open);
}

} // namespace
} // namespace weft
