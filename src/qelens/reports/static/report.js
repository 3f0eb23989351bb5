new JobView().open(JSON.parse(byId("data").textContent));
