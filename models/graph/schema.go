// Package graph prunes and writes .tflite files.
package graph

// Numbers from TFLite's schema.fbs. A field's number is its place in its table.
const (
	modelVersion, modelOperatorCodes, modelSubgraphs, modelBuffers = 0, 1, 2, 4

	subgraphTensors, subgraphInputs, subgraphOutputs, subgraphOperators = 0, 1, 2, 3

	tensorShape, tensorType, tensorBuffer, tensorQuantization, tensorVariable = 0, 1, 2, 4, 5

	quantizationScale, quantizationZero = 2, 3

	operatorCode, operatorInputs, operatorOutputs               = 0, 1, 2
	operatorOptionsType, operatorOptions, operatorIntermediates = 3, 4, 8

	codeShort, codeVersion, codeBuiltin = 0, 2, 3

	bufferData = 0

	mostFields = 9 // in any table that is written
)

// Type is a tensor's element type.
type Type byte

// The element types in use.
const (
	Float32 Type = 0
	Int32   Type = 2
	Int16   Type = 7
	Int8    Type = 9
)

// Op is a built-in operator with its options.
type Op struct {
	code, version int32
	optionsType   byte
	options       []int32 // by field number
}

// The operators in use, each at the version that first took int8.
var (
	Quantize   = Op{code: 114, version: 1}
	Dequantize = Op{code: 6, version: 2}
	Reverse    = Op{code: 105, version: 3}
	Mean       = Op{code: 40, version: 2, optionsType: 27}
	Max        = Op{code: 82, version: 2, optionsType: 27}
	// Concatenate joins along the last axis.
	Concatenate = Op{code: 2, version: 2, optionsType: 10, options: []int32{-1}}
	// Dense and DenseReLU keep the leading axes of their input.
	Dense     = Op{code: 9, version: 5, optionsType: 8, options: []int32{0, 0, 1}}
	DenseReLU = Op{code: 9, version: 5, optionsType: 8, options: []int32{1, 0, 1}}
	// LSTM runs one way over a batch-major sequence, with tanh.
	LSTM = Op{code: 44, version: 1, optionsType: 71, options: []int32{4}}
)
