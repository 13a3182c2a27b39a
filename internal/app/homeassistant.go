package app

func newConnectedHouse() House { return PracticeWorld().House }

func (w World) houseKind() string { return "practice" }
