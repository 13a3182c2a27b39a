package lexicon

var secrets = []List{
	{Code, `pin+ p_i_n otp totp 2fa mfa cvv cvc cvv2 puk verification authenticator your_code+ my_code his_code her_code
		is_the_code thats_the_code security_code+ access_code+ login_code+ in_code confirmation_code+ backup_code+
		recovery_code+ authentication_code+ authorization_code+ authorisation_code+ activation_code+ door_code+ gate_code+
		alarm_code+ entry_code+ unlock_code+ reset_code+ time_code+ digit_code+ factor_code+ your_combination`},
	// These make a code of a number that nothing else explains.
	{MaybeCode, `code+ combination combo key token safe vault lock lockbox padlock locker keypad door gate garage opens
		unlock+ disarm+ enter type punch verify login log_in sign_in wifi wi_fi secret expires dont_share not_share never_share`},
	// These make a code of a number that directly follows.
	{Naming, `code+ combination combo key token secret`},
	{Password, `password+ passwd pwd pw passcode+ passphrase+ pass_word pass_code pass_phrase code_word codeword
		safe_word secret_word secret_phrase seed_phrase recovery_phrase security_answer wifi_key network_key -password`},
	{Key, `api_key+ access_key+ secret_key+ private_key+ license_key+ licence_key+ product_key+ recovery_key+ ssh_key+
		encryption_key+ access_token+ api_token+ auth_token+ refresh_token+ bearer_token+ client_secret+`},
	{Card, `card cards card_number+ credit_card debit_card your_card mastercard amex ending_in last_four`},
	{Account, `iban account_number+ account_no account_ends account_ending acct_no routing routing_number+ sort_code bsb swift_code policy_number`},
	{Identity, `ssn s_s_n social_security social_insurance national_insurance your_social ni_number nhs_number passport
		license_number licence_number drivers_license drivers_licence driving_licence tax_id tax_number taxpayer itin ein
		national_id id_number identity_number identification_number personal_number medicare member_id patient_id
		aadhaar cpf dni bsn pesel personnummer date_of_birth`},
	{Phone, `phone telephone tel mobile cell cellphone landline fax call calling dial ring reach text whatsapp contact`},
	{Mail, `email+ e_mail mail address write contact reach gmail outlook hotmail yahoo icloud protonmail proton aol gmx`},
}
