package main

import "time"

func benchClient(results *table) error {
	texts, name, err := replies()
	if err != nil {
		return err
	}
	times, err := medians(inPython(texts, "client_check"))
	if err != nil {
		return err
	}
	results.under("The Python client's check, "+name, times[0], 500*time.Microsecond)
	return nil
}
