package privacy_test

import (
	"fmt"
	"log"

	"github.com/sotto/sotto/privacy"
)

func ExampleGuard_Check() {
	guard, err := privacy.New(privacy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	decision, err := guard.Check("The fare is $3. Your balance is $5,118.77.", privacy.Audience{Room: privacy.Others})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("say:", decision.Say)
	fmt.Println("phone:", decision.SendToPhone)
	fmt.Println(decision.Level, decision.Categories)
	// Output:
	// say: The fare is $3. Your balance is on your phone.
	// phone: The fare is $3. Your balance is $5,118.77.
	// sensitive [money]
}

func ExampleGuard_Stream() {
	guard, err := privacy.New(privacy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	audience := privacy.Audience{Room: privacy.Others}
	stream := guard.Stream()
	for _, chunk := range []string{"I found the note. It is 48", "21. That's your", " PIN."} {
		say, err := stream.Write(chunk, audience)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q\n", say)
	}
	decision, err := stream.Close(audience)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", decision.Say)
	// Output:
	// "I found the note. "
	// ""
	// ""
	// "I've sent that to your phone."
}
