// Package tflite runs .tflite networks on the CPU, through go-tflite and XNNPACK.
package tflite

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/mattn/go-tflite"
)

// Net is a loaded network with one input. Its input and outputs are float32, whatever is
// between them. It serves one goroutine at a time.
type Net struct {
	// Input and Outputs are the runtime's own memory: fill the one, Run, and read the others.
	// A run may overwrite the input.
	Input   []float32
	Outputs [][]float32
	Shape   []int // of the input

	file        runtime.Pinner
	model       *tflite.Model
	delegate    xnnpack
	interpreter *tflite.Interpreter
}

// Load prepares the network in a .tflite file. It uses the bytes in place, until it is closed.
func Load(file []byte) (*Net, error) {
	n := &Net{delegate: newXNNPACK()}
	if len(file) > 0 {
		n.file.Pin(&file[0])
		n.model = newModel(file)
	}
	if err := n.prepare(); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

func (n *Net) prepare() error {
	if n.model == nil {
		return errors.New("the network is not a valid .tflite file")
	}
	if n.delegate.ptr == nil {
		return errors.New("XNNPACK does not support this processor")
	}
	options := tflite.NewInterpreterOptions()
	defer options.Delete()
	options.SetNumThread(1)
	options.AddDelegate(n.delegate)
	n.interpreter = tflite.NewInterpreter(n.model, options)
	// go-tflite gives Error the value of OK, so a status is only ever compared with OK.
	if n.interpreter == nil || n.interpreter.AllocateTensors() != tflite.OK {
		return fmt.Errorf("TFLite %s cannot run the network", Version())
	}
	if n.interpreter.GetInputTensorCount() != 1 || n.interpreter.GetOutputTensorCount() == 0 {
		return errors.New("the network must have one input and an output")
	}
	input := n.interpreter.GetInputTensor(0)
	n.Input, n.Shape = input.Float32s(), input.Shape()
	for i := range n.interpreter.GetOutputTensorCount() {
		n.Outputs = append(n.Outputs, n.interpreter.GetOutputTensor(i).Float32s())
	}
	return nil
}

// Run computes the outputs.
func (n *Net) Run() error {
	if n.interpreter.Invoke() != tflite.OK {
		return errors.New("the network failed to run")
	}
	return nil
}

// Close frees the network, and with it Input and Outputs.
func (n *Net) Close() {
	if n == nil {
		return
	}
	n.interpreter.Delete()
	n.delegate.Delete()
	n.model.Delete()
	n.file.Unpin()
}
