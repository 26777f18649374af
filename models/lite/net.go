// Package lite runs .tflite networks on the CPU, through go-tflite and XNNPACK.
package lite

import (
	"errors"
	"fmt"
	"os"

	"github.com/mattn/go-tflite"
	"golang.org/x/sys/unix"
)

// Net is a loaded network with one input. Its input and outputs are float32, whatever is
// between them. It serves one goroutine at a time.
type Net struct {
	// Input and Outputs are the runtime's own memory: fill the one, Run, and read the others.
	// A run may overwrite the input.
	Input   []float32
	Outputs [][]float32
	Shape   []int // of the input

	model       *tflite.Model
	delegate    xnnpack
	interpreter *tflite.Interpreter
}

// Load prepares the network in a .tflite file.
func Load(file []byte) (*Net, error) {
	model, err := mapModel(file)
	if err != nil {
		return nil, err
	}
	n := &Net{model: model, delegate: newXNNPACK()}
	if err := n.prepare(); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

// mapModel goes through a file in memory, since tflite.NewModel never frees its copy of the bytes.
func mapModel(file []byte) (*tflite.Model, error) {
	fd, err := unix.MemfdCreate("tflite", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("memory for a network: %w", err)
	}
	memory := os.NewFile(uintptr(fd), fmt.Sprint("/proc/self/fd/", fd))
	defer memory.Close()
	if _, err := memory.Write(file); err != nil {
		return nil, fmt.Errorf("memory for a network: %w", err)
	}
	model := tflite.NewModelFromFile(memory.Name())
	if model == nil {
		return nil, errors.New("the network is not a valid .tflite file")
	}
	return model, nil
}

func (n *Net) prepare() error {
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

// Run computes the outputs. A recurrent network starts each run from a blank state.
func (n *Net) Run() error {
	if n.interpreter.ResetVariableTensors() != tflite.OK || n.interpreter.Invoke() != tflite.OK {
		return errors.New("the network failed to run")
	}
	return nil
}

// Close frees the network, and with it Input and Outputs.
func (n *Net) Close() {
	n.interpreter.Delete()
	n.delegate.Delete()
	n.model.Delete()
}
