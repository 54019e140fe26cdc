// Command empty is the yardstick of the benchmarks: the cost of starting a Go
// program that does nothing.
package main

func main() {}
