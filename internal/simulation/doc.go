// Package simulation holds two tests of the real rooms, gate, store, Wall and agents' desk on a simulated clock.
//
// The simulation plays seeded episodes of random people, agents and faults, and a witness checks the laws against its own
// account of what happened. SOTTO_SIM_STEPS sets the number of steps, and SOTTO_SIM_SEED the first episode, or the only one.
// The soak plays a day without a restart, and checks that nothing grows.
package simulation
