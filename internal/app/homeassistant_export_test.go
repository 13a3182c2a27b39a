package app

var NewConnectedHouse = newConnectedHouse
