package lexicon

var money = []List{
	{Currency, `dollar+ buck+ cent+ euro+ quid pence sterling yen yuan renminbi rupee+ rupiah peso+ franc+ krona kronor
		krone kroner kronur kr koruna zloty+ zł forint+ ruble+ rouble+ hryvnia+ lira lire shekel+ dirham+ dinar+ riyal+
		rial+ baht ringgit naira cedi+ shilling+ reais taka lei leva bitcoin+ btc eth satoshi+ rs rmb
		usd eur gbp jpy cny inr chf cad aud nzd sek nok dkk pln czk huf mxn brl zar krw sgd hkd aed`},
	{MaybeCurrency, `pound+ won real rand dong sol soles crown+ grand k ether`},
	// With these, any amount in the sentence is somebody's own.
	{Bank, `balance+ account+ acct savings saving overdraft overdrawn salary wage+ paycheck paycheque payslip income pension
		mortgage loan+ debt+ owe+ owed owing rent bill+ invoice+ refund+ bonus inheritance portfolio ira net_worth
		withdraw withdrew withdrawn withdrawal+ deposited depositing transaction+ funds credit_limit wallet
		your_checking my_checking in_checking from_checking their_checking your_card credit_card debit_card
		your_money remaining_money left_with left_over your_cash`},
	// These claim an amount that follows closely, even beside a price.
	{Mover, `transfer transferring transfering transferred transfered send sending sent wire wired wiring move moving moved
		paid payment+ spent charged earn+ earned received deposit+ checking chequing lent borrowed donated saved
		an_amount_of lend lending repay reimburse`},
	{Price, `price+ priced pricing cost+ costing fare+ fee+ rate+ ticket+ seat+ flight+ fly airline+ airways bus buses train+
		ferry taxi cab ride trip economy nonstop layover+ depart+ departing departure leaves_at leaving_at hotel+ room+ suite+
		night+ nightly stay admission entry entrance cheap cheaper cheapest expensive sale sell+ retail+ discount menu
		apiece each per_person per_head per_hour subscription set_you_back run_you starts_at starting_at goes_for charges trading stock exchange
		starting_from rental+ airfare+ one_way round_trip roundtrip no_transfer+ zero_transfers`},
	// With these, an amount is a fact about the world unless the sentence is about someone.
	{General, `average median typical typically usually minimum_wage billion trillion gdp grossed revenue jackpot`},
}
