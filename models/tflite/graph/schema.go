package graph

// Numbers from TFLite's schema.fbs. A field's number is its place in its table.
const (
	modelVersion, modelOperatorCodes, modelSubgraphs, modelBuffers = 0, 1, 2, 4

	subgraphTensors, subgraphInputs, subgraphOutputs, subgraphOperators = 0, 1, 2, 3

	tensorShape, tensorType, tensorBuffer, tensorQuantization, tensorSparsity = 0, 1, 2, 4, 6

	quantizationScale, quantizationZero, quantizationAxis = 2, 3, 6

	sparsityDimensions = 2
	// Each of these two is a union, whose type is in the field before it.
	dimensionSegments, dimensionIndices = 3, 5

	operatorCode, operatorInputs, operatorOutputs, operatorOptionsType, operatorOptions = 0, 1, 2, 3, 4

	codeShort, codeVersion, codeBuiltin = 0, 2, 3

	bufferData = 0

	mostFields = 7 // in any table that is written

	typeFloat32, typeFloat16, typeInt32, typeInt8 byte = 0, 1, 2, 9
)

// Op is a built-in operator with its options.
type Op struct {
	code, version int32
	optionsType   byte
	layout        string // the width in bytes of each option
	options       []int32
}

// With returns the operator with options, in the order of the schema.
func (op Op) With(options ...int32) Op {
	op.options = options
	return op
}

// Is compares two operators without their options.
func (op Op) Is(other Op) bool { return op.code == other.code }

// The operators in use, each at the version that first took int8.
var (
	Add          = Op{code: 0, version: 2, optionsType: 11, layout: "1"}
	Concatenate  = Op{code: 2, version: 2, optionsType: 10, layout: "41"}
	Conv         = Op{code: 3, version: 3, optionsType: 1, layout: "144144"}
	Depthwise    = Op{code: 4, version: 3, optionsType: 2, layout: "1444144"}
	depthToSpace = Op{code: 5, version: 2, optionsType: 94, layout: "4"}
	Dequantize   = Op{code: 6, version: 2}
	Dense        = Op{code: 9, version: 5, optionsType: 8, layout: "111"}
	Sigmoid      = Op{code: 14, version: 2}
	maxPool      = Op{code: 17, version: 2, optionsType: 5, layout: "144441"}
	Multiply     = Op{code: 18, version: 2, optionsType: 21, layout: "1"}
	reshape      = Op{code: 22, version: 1}
	resize       = Op{code: 23, version: 3, optionsType: 15, layout: "4411"}
	pad          = Op{code: 34, version: 2}
	Mean         = Op{code: 40, version: 2, optionsType: 27, layout: "1"}
	Split        = Op{code: 49, version: 2, optionsType: 35, layout: "4"}
	Maximum      = Op{code: 55, version: 2}
	Pack         = Op{code: 83, version: 2, optionsType: 59, layout: "44"}
	Unpack       = Op{code: 88, version: 2, optionsType: 64, layout: "44"}
	Quantize     = Op{code: 114, version: 1}
	densify      = Op{code: 124, version: 1}

	// readable are those that the landmark networks need.
	readable = []Op{Add, Concatenate, Conv, Depthwise, depthToSpace, Dequantize, Dense, Sigmoid, maxPool, reshape, resize, pad, Mean, densify}
)
