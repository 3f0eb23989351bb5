const { overview, segments } = JSON.parse(byId("data").textContent);
new JobView().open(overview, segments);
