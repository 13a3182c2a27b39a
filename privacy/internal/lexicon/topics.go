package lexicon

// Each topic has words that are private anywhere, words that are private when the sentence is about someone,
// and words that are private only as somebody's: "your hearing", but not "hearing the news".
var topics = []List{
	{Clinical, `diagnosed biopsy tested_positive tested_negative came_back_positive came_back_negative lab_results
		blood_results blood_work bloodwork pathology_report weeks_pregnant months_pregnant in_remission hiv_positive`},
	{Condition, `diagnosis prognosis prescription+ prescribed refill cancer tumor+ tumour+ malignant carcinoma melanoma
		lymphoma leukemia leukaemia chemo chemotherapy radiotherapy dialysis diabetes diabetic insulin hiv hepatitis herpes
		chlamydia gonorrhea syphilis std sti pregnant pregnancy miscarriage abortion ivf infertility dementia alzheimers
		parkinsons epilepsy asthma hypertension schizophrenia bipolar adhd autism ptsd anorexia bulimia rehab overdose
		antidepressant+ antibiotics mri ct_scan ultrasound mammogram colonoscopy cholesterol a1c hba1c blood_pressure
		blood_sugar blood_test+ heart_attack heart_disease heart_failure covid pneumonia oncologist oncology psychiatrist
		psychologist cardiologist gynecologist gynaecologist urologist neurologist dermatologist
		metformin warfarin sertraline prozac zoloft xanax lexapro adderall ritalin ozempic viagra methadone oxycodone
		levothyroxine prednisone gabapentin amlodipine -statin -opril -olol -sartan -azepam -azolam -oxetine -opram
		-cillin -mycin -prazole -itis -ectomy -oscopy -plasty -emia -sclerosis`},
	{Care, `doctor+ gp physician therapist therapy counsellor counselor dentist surgeon surgery medication+ medicine meds
		pills dose dosage treatment symptom+ illness disease disorder infection depression anxiety addiction scan x_ray
		glucose allergy allergies medical hospital clinic mental_health test_results`},
	{Litigation, `court_date court_hearing custody_hearing bail_hearing restraining_order plea_deal settlement_offer
		divorce_papers child_support subpoenaed being_sued suing_you eviction_notice`},
	{Offence, `lawsuit litigation subpoena summons indicted indictment arraignment arrested probation parole bail custody
		divorce alimony bankruptcy eviction evicted deportation felony misdemeanor dui plaintiff defendant affidavit
		deposition convicted sentencing sued due_in_court appear_in_court criminal_record`},
	{Counsel, `lawyer+ attorney+ solicitor+ barrister legal hearing settlement testimony court_case verdict conviction`},
	{Wrote, `email_from emails_from e_mail_from mail_from message_from messages_from text_from texts_from voicemail+
		letter_from call_from calls_from missed_call+ emailed texted messaged wrote_to_you wrote_you wrote_back wrote_that
		new_email+ new_message+ called_at called_earlier called_while
		wrote_to_say called_you sent_you_a_message sent_you_a_text sent_you_an_email
		your_inbox unread subject_line`},
	{Agenda, `your_calendar your_schedule your_agenda your_diary`},
	{Event, `appointment+ meeting+ interview+ lunch_with dinner_with breakfast_with coffee_with drinks_with call_with
		date_with session_with standup`},
}
