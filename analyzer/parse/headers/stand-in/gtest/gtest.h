// GoogleTest's plain tests, fixtures, tests with a parameter, and checks.
#pragma once
#include <stand_in/unit_tests.h>

namespace testing {
class Test {
  public:
    virtual ~Test();

  protected:
    virtual void SetUp();
    virtual void TearDown();
};
template <class T> struct WithParamInterface {
    using ParamType = T;
    static const T &GetParam();
};
template <class T> struct TestWithParam : Test, WithParamInterface<T> {};
void InitGoogleTest(int *argc, char **argv);
} // namespace testing
int RUN_ALL_TESTS();

#define TEST(suite, name) __TEST_METHOD(suite##_##name##_Test, testing::Test)
#define TEST_F(Fixture, name) __TEST_METHOD(Fixture##_##name##_Test, Fixture)
#define TEST_P TEST_F
#define INSTANTIATE_TEST_SUITE_P(...)
#define INSTANTIATE_TEST_CASE_P(...)

#define SUCCEED() __unit_tests::Message()
#define ADD_FAILURE() __unit_tests::Message()
#define FAIL() __TEST_REQUIRE(false)
#define GTEST_SKIP() __TEST_REQUIRE(false)
#define SCOPED_TRACE __TEST_EXPECT
#define EXPECT_TRUE __TEST_EXPECT
#define EXPECT_FALSE __TEST_EXPECT
#define ASSERT_TRUE __TEST_REQUIRE
#define ASSERT_FALSE(...) __TEST_REQUIRE(!(__VA_ARGS__))
#define EXPECT_NO_THROW __TEST_RUN
#define ASSERT_NO_THROW __TEST_RUN
#define EXPECT_ANY_THROW __TEST_RUN
#define ASSERT_ANY_THROW __TEST_RUN
#define EXPECT_THROW(statement, Exception) __TEST_RUN(statement)
#define ASSERT_THROW(statement, Exception) __TEST_RUN(statement)
#define EXPECT_EQ __TEST_EXPECT
#define EXPECT_NE __TEST_EXPECT
#define EXPECT_LT __TEST_EXPECT
#define EXPECT_LE __TEST_EXPECT
#define EXPECT_GT __TEST_EXPECT
#define EXPECT_GE __TEST_EXPECT
#define EXPECT_FLOAT_EQ __TEST_EXPECT
#define EXPECT_DOUBLE_EQ __TEST_EXPECT
#define EXPECT_NEAR __TEST_EXPECT
#define EXPECT_STREQ __TEST_EXPECT
#define ASSERT_EQ __TEST_REQUIRE_OF
#define ASSERT_NE __TEST_REQUIRE_OF
#define ASSERT_LT __TEST_REQUIRE_OF
#define ASSERT_LE __TEST_REQUIRE_OF
#define ASSERT_GT __TEST_REQUIRE_OF
#define ASSERT_GE __TEST_REQUIRE_OF
#define ASSERT_FLOAT_EQ __TEST_REQUIRE_OF
#define ASSERT_DOUBLE_EQ __TEST_REQUIRE_OF
#define ASSERT_NEAR __TEST_REQUIRE_OF
#define ASSERT_STREQ __TEST_REQUIRE_OF
