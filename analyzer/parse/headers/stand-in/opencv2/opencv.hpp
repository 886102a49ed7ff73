// What a CUDA program most often asks of OpenCV: to hold, load, convert, show and save an image.
#pragma once
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <vector>

#define CV_VERSION "4.0.0"
#define CV_VERSION_MAJOR 4
#define CV_VERSION_MINOR 0
#define CV_MAJOR_VERSION CV_VERSION_MAJOR
#define CV_MINOR_VERSION CV_VERSION_MINOR
#define CV_PI 3.14159265358979323846
#define CV_Assert(condition) \
    do { \
        if (!(condition)) abort(); \
    } while (0)
#ifndef MIN
#define MIN(a, b) ((a) > (b) ? (b) : (a))
#endif
#ifndef MAX
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef int64_t int64;
typedef uint64_t uint64;
int cvRound(double), cvFloor(double), cvCeil(double);

#define CV_CN_SHIFT 3
#define CV_MAT_DEPTH_MASK 7
#define CV_MAT_DEPTH(type) ((type) & CV_MAT_DEPTH_MASK)
#define CV_MAKETYPE(depth, channels) (((depth) & 7) + (((channels) - 1) << 3))
#define CV_8UC(channels) CV_MAKETYPE(CV_8U, channels)
#define CV_32FC(channels) CV_MAKETYPE(CV_32F, channels)
#define __CV_DEPTH(name, depth) \
    enum { \
        name = depth, \
        name##C1 = depth, \
        name##C2 = depth + 8, \
        name##C3 = depth + 16, \
        name##C4 = depth + 24 \
    };
__CV_DEPTH(CV_8U, 0)
__CV_DEPTH(CV_8S, 1)
__CV_DEPTH(CV_16U, 2)
__CV_DEPTH(CV_16S, 3)
__CV_DEPTH(CV_32S, 4)
__CV_DEPTH(CV_32F, 5)
__CV_DEPTH(CV_64F, 6)

// Options, whose values only OpenCV reads. These are their names before version 4.
#define __CV_CONVERSIONS(prefix) \
    extern const int prefix##BGR2GRAY, prefix##RGB2GRAY, prefix##BGRA2GRAY, prefix##RGBA2GRAY, \
        prefix##GRAY2BGR, prefix##GRAY2RGB, prefix##BGR2RGB, prefix##RGB2BGR, prefix##BGR2RGBA, \
        prefix##RGBA2BGR, prefix##BGR2BGRA, prefix##BGRA2BGR, prefix##RGB2RGBA, prefix##RGBA2RGB, \
        prefix##BGRA2RGBA, prefix##RGBA2BGRA, prefix##BGR2HSV, prefix##HSV2BGR;
__CV_CONVERSIONS(CV_)
extern const int CV_LOAD_IMAGE_UNCHANGED, CV_LOAD_IMAGE_GRAYSCALE, CV_LOAD_IMAGE_COLOR,
    CV_LOAD_IMAGE_ANYDEPTH, CV_LOAD_IMAGE_ANYCOLOR, CV_WINDOW_AUTOSIZE, CV_WINDOW_NORMAL;

namespace cv {
__CV_CONVERSIONS(COLOR_)
extern const int IMREAD_UNCHANGED, IMREAD_GRAYSCALE, IMREAD_COLOR, IMREAD_ANYDEPTH, IMREAD_ANYCOLOR,
    WINDOW_AUTOSIZE, WINDOW_NORMAL, INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, BORDER_CONSTANT,
    BORDER_REPLICATE, BORDER_REFLECT, BORDER_DEFAULT, NORM_MINMAX, NORM_INF, NORM_L1, NORM_L2, THRESH_BINARY,
    COLORMAP_JET, COLORMAP_TURBO, FILLED, LINE_AA, FONT_HERSHEY_SIMPLEX, FONT_HERSHEY_PLAIN,
    CAP_PROP_FRAME_WIDTH, CAP_PROP_FRAME_HEIGHT, CAP_PROP_FPS, CAP_PROP_FRAME_COUNT;
typedef std::string String;
using std::abs, std::max, std::min;

template <class T, int N> struct Vec {
    T val[N];
    Vec();
    Vec(T, T, T = 0, T = 0);
    T &operator[](int);
    const T &operator[](int) const;
};
template <class T> struct Point_ {
    T x, y;
    Point_();
    Point_(T x, T y);
    template <class U> operator Point_<U>() const;
};
template <class T> struct Point3_ {
    T x, y, z;
    Point3_();
    Point3_(T x, T y, T z);
};
struct Size {
    int width, height;
    Size();
    Size(int width, int height);
    int area() const;
    bool operator==(const Size &) const, operator!=(const Size &) const;
};
struct Rect {
    int x, y, width, height;
    Rect();
    Rect(int x, int y, int width, int height);
};
struct Scalar : Vec<double, 4> {
    Scalar(double = 0, double = 0, double = 0, double = 0);
    static Scalar all(double);
};
typedef Vec<uchar, 3> Vec3b;
typedef Vec<uchar, 4> Vec4b;
typedef Vec<float, 2> Vec2f;
typedef Vec<float, 3> Vec3f;
typedef Vec<float, 4> Vec4f;
typedef Point_<int> Point, Point2i;
typedef Point_<float> Point2f;
typedef Point3_<float> Point3f;
typedef Size Size2i;

class Mat {
  public:
    int flags, dims, rows, cols;
    uchar *data;
    struct Extents {
        Size operator()() const;
        int operator[](int) const;
    } size;
    struct Steps {
        operator size_t() const;
        size_t operator[](int) const;
    } step;
    Mat();
    Mat(const Mat &);
    Mat(const Mat &, const Rect &);
    Mat(int rows, int cols, int type, const Scalar & = Scalar());
    Mat(Size size, int type, const Scalar & = Scalar());
    Mat(int rows, int cols, int type, void *data, size_t step = 0);
    Mat(Size size, int type, void *data, size_t step = 0);
    Mat(int dims, const int *sizes, int type, void *data = 0);
    ~Mat();
    Mat &operator=(const Mat &), &operator=(const Scalar &), &setTo(const Scalar &, const Mat &mask = Mat());
    static Mat zeros(int rows, int cols, int type), zeros(Size, int type), ones(int rows, int cols, int type),
        ones(Size, int type);
    Mat clone() const, row(int) const, col(int) const, t() const, reshape(int channels, int rows = 0) const,
        mul(const Mat &, double scale = 1) const, operator()(const Rect &) const;
    void create(int rows, int cols, int type), create(Size, int type), release(), copyTo(const Mat &) const,
        copyTo(const Mat &, const Mat &mask) const,
        convertTo(const Mat &, int type, double = 1, double = 0) const;
    bool empty() const, isContinuous() const;
    int type() const, depth() const, channels() const;
    size_t total() const, elemSize() const, elemSize1() const, step1(int = 0) const;
    template <class T = uchar> T *ptr(int row = 0, int col = 0) const;
    template <class T> T &at(int row, int col = 0) const;
    template <class T> T &at(Point) const;
};
#define __CV_OPERATOR(operation) \
    Mat operator operation(const Mat &, const Mat &), operator operation(const Mat &, double), \
                                                      operator operation(double, const Mat &);
__CV_OPERATOR(+)
__CV_OPERATOR(-)
__CV_OPERATOR(*)
__CV_OPERATOR(/)
__CV_OPERATOR(==)
__CV_OPERATOR(!=)
__CV_OPERATOR(<)
__CV_OPERATOR(>)
std::ostream &operator<<(std::ostream &, const Mat &), &operator<<(std::ostream &, const Size &);
typedef const Mat &InputArray, &OutputArray, &InputOutputArray;
InputOutputArray noArray();

struct Exception : std::exception {};
struct CommandLineParser {
    CommandLineParser(int argc, const char *const argv[], const String &keys);
    template <class T> T get(const String &name) const;
    template <class T> T get(int position) const;
    bool has(const String &name) const, check() const;
    void about(const String &), printMessage() const, printErrors() const;
};

struct VideoCapture {
    VideoCapture();
    explicit VideoCapture(int camera);
    explicit VideoCapture(const String &path);
    bool open(int camera), open(const String &path), isOpened() const, read(Mat &), set(int, double);
    double get(int) const;
    void release();
    VideoCapture &operator>>(Mat &);
};

Mat imread(const String &path, int flags = 1), abs(const Mat &);
bool imwrite(const String &path, const Mat &, const std::vector<int> & = {});
int waitKey(int milliseconds = 0), countNonZero(const Mat &);
int64 getTickCount();
double getTickFrequency(), norm(const Mat &, int = 4), norm(const Mat &, const Mat &, int = 4);
Scalar sum(const Mat &), mean(const Mat &);
String format(const char *, ...);
void imshow(const String &, const Mat &), namedWindow(const String &, int = 1),
    setWindowTitle(const String &, const String &), destroyAllWindows(),
    minMaxLoc(const Mat &, double *, double * = 0, Point * = 0, Point * = 0);
template <class To, class From> To saturate_cast(From);

// Each reads an image, and may change all that it is given.
#define __CV_ROUTINE(name) template <class Image, class... Arguments> void name(Image &&, Arguments &&...);
__CV_ROUTINE(absdiff)
__CV_ROUTINE(applyColorMap)
__CV_ROUTINE(bilateralFilter)
__CV_ROUTINE(blur)
__CV_ROUTINE(Canny)
__CV_ROUTINE(circle)
__CV_ROUTINE(copyMakeBorder)
__CV_ROUTINE(cvtColor)
__CV_ROUTINE(equalizeHist)
__CV_ROUTINE(filter2D)
__CV_ROUTINE(flip)
__CV_ROUTINE(GaussianBlur)
__CV_ROUTINE(line)
__CV_ROUTINE(medianBlur)
__CV_ROUTINE(normalize)
__CV_ROUTINE(putText)
__CV_ROUTINE(rectangle)
__CV_ROUTINE(resize)
__CV_ROUTINE(Sobel)
__CV_ROUTINE(split)
__CV_ROUTINE(threshold)
void merge(const std::vector<Mat> &, Mat &), merge(const Mat *, size_t, Mat &);
} // namespace cv
