package app

func NewDictation() Part { return newDictation() }
