#pragma once

float *scratch();
void release_scratch();
