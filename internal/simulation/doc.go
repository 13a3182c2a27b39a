// Package simulation holds a seeded test that drives the real conductor, presence, gate and mouth
// with random interleavings, and checks the laws after every step against its own account of what happened.
//
// SOTTO_SIM_STEPS sets the number of steps, and SOTTO_SIM_SEED replays one run.
package simulation
