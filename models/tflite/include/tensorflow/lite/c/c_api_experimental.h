// What go-tflite needs of a header that the packaged TFLite library comes without.
#pragma once

#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/c/common.h"

typedef enum { kTfLiteBuiltinAdd = 0 } TfLiteBuiltinOperator;

TfLiteStatus TfLiteInterpreterResetVariableTensors(TfLiteInterpreter *);
void TfLiteInterpreterOptionsAddBuiltinOp(TfLiteInterpreterOptions *, TfLiteBuiltinOperator,
                                          const TfLiteRegistration *, int32_t, int32_t);
void TfLiteInterpreterOptionsAddCustomOp(TfLiteInterpreterOptions *, const char *,
                                         const TfLiteRegistration *, int32_t, int32_t);
void TfLiteInterpreterOptionsSetUseNNAPI(TfLiteInterpreterOptions *, bool);
