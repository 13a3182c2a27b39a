package pulsetest

// PlugMicrophone undoes UnplugMicrophone.
func (s *Server) PlugMicrophone() {
	s.t.Helper()
	s.run(s.client("pactl", "load-module", "module-remap-source",
		"source_name=microphone", "master=room.monitor", "source_properties=device.description="+Microphone))
}
