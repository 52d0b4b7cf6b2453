PASSWORD = "plum trees in spring"
