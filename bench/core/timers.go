// The measurements of timers.cpp for Go's time package: timers OPERATION Go COUNT.
package main

import (
	"fmt"
	"math/rand"
	"os"
	"runtime"
	"sort"
	"strconv"
	"time"
)

func oneRound(operation string, count int) float64 {
	delays := make([]time.Duration, 2*count)
	for i := range delays {
		delays[i] = time.Minute + time.Duration(rand.Int63n(int64(59*time.Minute)))
	}
	shuffled := rand.Perm(count)
	timers := make([]*time.Timer, count)
	callback := func() { panic("a timer fired") }

	runtime.GC()
	start := time.Now()
	for i := range timers {
		timers[i] = time.AfterFunc(delays[i], callback)
	}
	if operation != "arm" {
		runtime.GC()
		start = time.Now()
	}
	if operation == "reset" {
		for i, which := range shuffled {
			timers[which].Reset(delays[count+i])
		}
	} else if operation == "stop" {
		for _, which := range shuffled {
			timers[which].Stop()
		}
	}
	elapsed := time.Since(start)
	for _, timer := range timers {
		timer.Stop()
	}
	return float64(elapsed) / float64(count)
}

func main() {
	count, _ := strconv.Atoi(os.Args[3])
	rounds := make([]float64, 1)
	if count < 100000 {
		rounds = make([]float64, 21)
	}
	for i := range rounds {
		rounds[i] = oneRound(os.Args[1], count)
	}
	sort.Float64s(rounds)
	fmt.Print(rounds[len(rounds)/2])
}
