package secrets

// For the tests, whose kits import this package.
var (
	PaddedMask  = paddedMask
	MaskInSteps = (*Known).maskInSteps
)
