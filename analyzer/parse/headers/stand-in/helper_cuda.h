// The most used helpers of NVIDIA's samples, which many projects include and few carry. Without them every
// checked call would be lost.
#ifndef __CUDALINT_HELPERS_H
#define __CUDALINT_HELPERS_H
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
#endif

#define checkCudaErrors(call) ((call) ? exit(1) : (void)0)
#define getLastCudaError(message) checkCudaErrors(cudaGetLastError())
#define EXIT_WAIVED 2
#ifndef MAX
#define MAX(a, b) (a > b ? a : b)
#endif

int findCudaDevice(int argc, const char **argv), gpuGetMaxGflopsDeviceId();
int _ConvertSMVer2Cores(int major, int minor);
bool checkCmdLineFlag(int argc, const char **argv, const char *name);
int getCmdLineArgumentInt(int argc, const char **argv, const char *name);
float getCmdLineArgumentFloat(int argc, const char **argv, const char *name);
bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **value);
int gpuDeviceInit(int device);
bool checkCudaCapabilities(int major, int minor);
char *sdkFindFilePath(const char *name, const char *executable);
template <class Status> const char *_cudaGetErrorEnum(Status status);

class StopWatchInterface;
bool sdkCreateTimer(StopWatchInterface **timer), sdkDeleteTimer(StopWatchInterface **timer);
bool sdkStartTimer(StopWatchInterface **timer), sdkStopTimer(StopWatchInterface **timer);
bool sdkResetTimer(StopWatchInterface **timer);
float sdkGetTimerValue(StopWatchInterface **timer), sdkGetAverageTimerValue(StopWatchInterface **timer);
#endif
